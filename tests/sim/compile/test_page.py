"""The build of the phones' page."""

import gzip
import re

import pytest

from sim.compile.page import joined_script, packed_page, whole_page


def test_the_page_is_one_small_file_that_fetches_nothing():
    page = gzip.decompress(packed_page()).decode()
    assert len(packed_page()) < 26.5 * 1024
    assert " src=" not in page and "url(http" not in page
    assert set(re.findall(r"https?://[^/]+", page)) == {"http://www.w3.org"}  # namespaces


def test_a_module_comes_once_and_before_those_that_import_it(tmp_path):
    (tmp_path / "base.js").write_text('// A comment.\nexport const END = "</script>";\n')
    (tmp_path / "middle.js").write_text('import { END } from "./base.js";\nexport class Mid {}\n')
    (tmp_path / "main.js").write_text(
        'import { Mid } from "./middle.js";\nimport { END } from "./base.js";\nstart();\n'
    )
    (tmp_path / "index.html").write_text('<script type="module" src="main.js"></script>')
    page = whole_page(tmp_path / "index.html")
    assert re.findall(r"END=|class Mid|start|comment|</script", page) == [
        *("END=", "class Mid", "start", "</script")
    ]


def test_an_import_that_the_build_does_not_know_is_refused(tmp_path):
    (tmp_path / "main.js").write_text('import * as all from "./other.js";\n')
    with pytest.raises(ValueError, match=r"main.js: .* `import \* as all"):
        joined_script(tmp_path / "main.js")

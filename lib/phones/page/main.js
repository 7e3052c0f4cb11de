// The page that a handheld serves: the table, over the radio, for the seat in the address.

import { radioLink } from "./radio.js";
import { mountTable } from "./table.js";

mountTable(document.querySelector("main"), radioLink(location));
addEventListener("hashchange", () => location.reload());

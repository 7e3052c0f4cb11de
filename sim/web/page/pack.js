// The files that the build packed into the page.

/** Return every file's bytes, by its name. */
export async function unpack(base64) {
  const packed = await fetch("data:application/gzip;base64," + base64);
  const bytes = new Uint8Array(await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return new Map(index.map(([name, size]) => [name, bytes.slice(at, at += size)]));
}

/** Return the files of one folder, by their names within it. */
export function within(files, folder) {
  return [...files].filter(([name]) => name.startsWith(folder + "/")).map(([name, bytes]) => [name.slice(folder.length + 1), bytes]);
}

export const addressOf = (bytes, type) => URL.createObjectURL(new Blob([bytes], { type }));

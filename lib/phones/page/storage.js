// What outlasts a reload, where the browser allows. `shelf` is "localStorage" or "sessionStorage".

export function recall(shelf, name) {
  try {
    return JSON.parse(window[shelf].getItem("tallyho " + name));
  } catch {
    return null;
  }
}

export function remember(shelf, name, value) {
  try {
    window[shelf].setItem("tallyho " + name, JSON.stringify(value));
  } catch {
    // Then it lasts only until a reload.
  }
}

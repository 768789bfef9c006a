/** WebKitGTK paints a change a frame late unless the page is laid out first. Call this in an effect, until that is fixed. */
export function paintNow() {
  document.body.getBoundingClientRect();
}

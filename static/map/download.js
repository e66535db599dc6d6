// Makes <a href="map.svg" data-download-png="map.png"> save the SVG as a PNG, which forums accept.

// Phones refuse larger canvases.
const MOST_PIXELS = 16e6;

export async function downloadPng(url, filename) {
  const image = new Image();
  image.src = url;
  await image.decode();
  const scale = Math.min(1.5, Math.sqrt(MOST_PIXELS / (image.width * image.height)));
  const canvas = document.createElement("canvas");
  canvas.width = image.width * scale;
  canvas.height = image.height * scale;
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = URL.createObjectURL(await new Promise((resolve) => canvas.toBlob(resolve)));
  Object.assign(document.createElement("a"), { href: png, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(png), 60_000);
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-download-png]");
  if (!link || event.defaultPrevented) return;
  event.preventDefault();
  link.setAttribute("aria-busy", "true");
  try {
    await downloadPng(link.href, link.dataset.downloadPng);
  } catch {
    // The address itself then gives the SVG, or a page that says what is wrong.
    location.assign(link.href);
  } finally {
    link.removeAttribute("aria-busy");
  }
});

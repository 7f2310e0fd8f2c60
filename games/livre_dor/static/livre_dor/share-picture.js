// Hands a text's picture to the device's share sheet. Without one, or if it refuses, the link saves the picture.
import { tryFetch } from "../site/page.js";

document.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-share-picture]");
  const as = (content) => ({ files: [new File([content], link.download, { type: "image/png" })] });
  if (!link || !navigator.canShare?.(as(""))) return;
  event.preventDefault();
  const response = await tryFetch(link.href);
  try {
    if (!response?.ok) throw new Error("No picture");
    await navigator.share(as(await response.blob()));
  } catch (error) {
    if (error.name !== "AbortError") window.location.assign(link.href);
  }
});

// Sends a photo to be straightened. It is made small first, which is quicker and leaves its location on the device.
import { tryFetch } from "../site/page.js";

const LONGEST_SIDE = 1000;
const SECONDS = 120;

/** The photo as a small JPEG's data URL, or null where this browser cannot open it. */
export async function shrunk(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    const scale = Math.min(1, LONGEST_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
    const canvas = document.createElement("canvas");
    canvas.width = Math.round(image.naturalWidth * scale);
    canvas.height = Math.round(image.naturalHeight * scale);
    const pen = canvas.getContext("2d");
    pen.imageSmoothingQuality = "high";
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL("image/jpeg", 0.88);
  } catch {
    return null;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

const blobOf = (url) => new Blob([Uint8Array.from(atob(url.split(",")[1]), (letter) => letter.charCodeAt(0))]);

/** `photo` is a data URL or a file. Gives what the server saw, or `{refusal}`, which is empty when it did not answer. */
export async function lookAt(url, body, photo, corners) {
  const isFile = typeof photo !== "string";
  body.set("photo", isFile ? photo : blobOf(photo), "photo");
  if (isFile) body.set("whole", "");
  if (corners) body.set("corners", corners.flat().join(","));
  const headers = { Accept: "application/json" };
  const response = await tryFetch(url, { method: "POST", body, headers, seconds: SECONDS });
  const answer = await response?.json().catch(() => null);
  return response?.ok && answer ? { whole: photo, ...answer } : { refusal: answer?.errors?.[0].message ?? "" };
}

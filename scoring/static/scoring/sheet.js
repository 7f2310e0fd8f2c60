// A sheet's page forgets the drafts just saved, and lights up the cells of a score's line.
import "./drafts.js";
import "./highlight.js";

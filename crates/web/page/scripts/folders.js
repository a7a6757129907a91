import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../../", import.meta.url));
export const TARGET = `${ROOT}target`;
export const SITE = `${TARGET}/web`;

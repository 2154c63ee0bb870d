import type { RigPack } from "../cutout/rig_pack.js";
import type { SpritePack } from "../sprites/sprite_pack.js";
import { PosepressError } from "./error.js";
import { type Source, describeImpostor, readSource } from "./source.js";

export interface PageOptions {
    /** Finds a page by its file name. By default it is fetched from beside the pack. */
    sourceOf?: (fileName: string) => Source;
    /** For `fetch`. */
    request?: RequestInit;
}

function besidePack(pack: SpritePack | RigPack, fileName: string): URL {
    const { url } = pack.open;
    if (url === undefined || /^(data|blob):/.test(url))
        throw new PosepressError("misuse", `${pack.name} has no folder to find '${fileName}' in. Give sourceOf`);
    return new URL(fileName.split("/").map(encodeURIComponent).join("/"), url);
}

export function loadBitmaps(
    pack: SpritePack | RigPack,
    { sourceOf, request }: PageOptions,
    premultiplyAlpha: PremultiplyAlpha = "premultiply",
): Promise<ImageBitmap[]> {
    return Promise.all(
        pack.pages.map(async (page) => {
            const source = sourceOf ? sourceOf(page.fileName) : besidePack(pack, page.fileName);
            const { bytes, name } = await readSource(source, page.fileName, request);
            const bitmap = await createImageBitmap(new Blob([bytes.slice()]), {
                premultiplyAlpha,
                colorSpaceConversion: "none",
            }).catch((cause: unknown) => {
                throw new PosepressError("bad-page", `${name}: it is no image${describeImpostor(bytes)}`, { cause });
            });
            if ("width" in page && (bitmap.width !== page.width || bitmap.height !== page.height)) {
                const sizes = `${bitmap.width}x${bitmap.height}, but ${pack.name} needs ${page.width}x${page.height}`;
                throw new PosepressError("bad-page", `${name}: it is ${sizes}`);
            }
            return bitmap;
        }),
    );
}

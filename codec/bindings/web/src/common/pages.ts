import type { RigPack } from "../cutout/rig_pack.js";
import type { SpritePack } from "../sprites/sprite_pack.js";
import { PosepressError } from "./error.js";
import { type Ktx2Page, isKtx2Name, readKtx2 } from "./ktx2.js";
import { type Source, type SourceFile, describeImpostor, readSource } from "./source.js";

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

/** Reads and decodes every page, and checks that it has the size that the pack needs. */
function loadPages<Page extends { width: number; height: number }>(
    pack: SpritePack | RigPack,
    { sourceOf, request }: PageOptions,
    decode: (file: SourceFile, page: number) => Page | Promise<Page>,
): Promise<Page[]> {
    return Promise.all(
        pack.pages.map(async (page, index) => {
            const source = sourceOf ? sourceOf(page.fileName) : besidePack(pack, page.fileName);
            const file = await readSource(source, page.fileName, request);
            const found = await decode(file, index);
            if ("width" in page && (found.width !== page.width || found.height !== page.height)) {
                const sizes = `${found.width}x${found.height}, but ${pack.name} needs ${page.width}x${page.height}`;
                throw new PosepressError("bad-page", `${file.name}: it is ${sizes}`);
            }
            return found;
        }),
    );
}

export function isPagePremultiplied(pack: SpritePack | RigPack, page: number): boolean {
    return pack.kind === "sprites" ? pack.isPremultiplied : pack.pages[page].isPremultiplied;
}

export function hasKtx2Pages(pack: SpritePack | RigPack): boolean {
    return pack.kind === "sprites" && pack.pages.some((page) => isKtx2Name(page.fileName));
}

export function loadKtx2Pages(pack: SpritePack | RigPack, options: PageOptions): Promise<Ktx2Page[]> {
    return loadPages(pack, options, readKtx2);
}

export async function loadBitmaps(
    pack: SpritePack | RigPack,
    options: PageOptions,
    alphaOf: (page: number) => PremultiplyAlpha = () => "premultiply",
): Promise<ImageBitmap[]> {
    if (hasKtx2Pages(pack))
        throw new PosepressError(
            "unsupported",
            `${pack.name}: a canvas cannot draw its KTX2 pages. Use posepress/pixi, or export with --texture png`,
        );
    return loadPages(pack, options, ({ bytes, name }, page) =>
        createImageBitmap(new Blob([bytes.slice()]), {
            premultiplyAlpha: alphaOf(page),
            colorSpaceConversion: "none",
        }).catch((cause: unknown) => {
            throw new PosepressError("bad-page", `${name}: it is no image${describeImpostor(bytes)}`, { cause });
        }),
    );
}

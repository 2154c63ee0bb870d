import { PosepressError } from "./error.js";
import { type SourceFile, describeImpostor } from "./source.js";

export interface Ktx2Page {
    readonly width: number;
    readonly height: number;
    /** Such as `4x4`, or undefined for plain RGBA. */
    readonly astcBlock: string | undefined;
    /** The page itself, and then its mip levels. */
    readonly levels: Uint8Array[];
}

const identifier = [0xab, 0x4b, 0x54, 0x58, 0x20, 0x32, 0x30, 0xbb, 0x0d, 0x0a, 0x1a, 0x0a];
const headerBytes = 80;
const levelEntryBytes = 24;
/** Vulkan's numbers for the sRGB formats. Those of further ASTC blocks follow at every second number. */
const [rgbaFormat, firstAstcFormat] = [43, 158];
const astcBlocks = "4x4 5x4 5x5 6x5 6x6 8x5 8x6 8x8 10x5 10x6 10x8 10x10 12x10 12x12".split(" ");

export function isKtx2Name(fileName: string): boolean {
    return fileName.endsWith(".ktx2");
}

/** Reads a page as `posepress sprites` writes it. */
export function readKtx2({ bytes, name }: SourceFile): Ktx2Page {
    const badPage = (cause: string): PosepressError => new PosepressError("bad-page", `${name}: ${cause}`);
    if (identifier.some((byte, place) => bytes[place] !== byte))
        throw badPage(`it is no KTX2 file${describeImpostor(bytes)}`);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    const u32 = (offset: number): number => {
        if (offset + 4 > bytes.length) throw badPage("it is cut short");
        return view.getUint32(offset, true);
    };
    const [format, width, height, levelCount, supercompression] = [12, 20, 24, 40, 44].map(u32);
    const astcBlock = astcBlocks.find((_, index) => format === firstAstcFormat + 2 * index);
    if ((!astcBlock && format !== rgbaFormat) || levelCount < 1 || levelCount > 32)
        throw badPage("it is a kind of KTX2 texture that Posepress does not write");
    if (supercompression !== 0)
        throw new PosepressError(
            "unsupported",
            `${name}: the web player does not inflate pages. Export without --zstd, and let the server compress them`,
        );

    const [blockWidth, blockHeight] = (astcBlock ?? "1x1").split("x").map(Number);
    const levels = Array.from({ length: levelCount }, (_, level) => {
        const entry = headerBytes + levelEntryBytes * level;
        const count = (side: number, block: number): number => Math.ceil(Math.max(side >> level, 1) / block);
        const length = (astcBlock ? 16 : 4) * count(width, blockWidth) * count(height, blockHeight);
        if (u32(entry + 8) !== length) throw badPage("it is damaged");
        if (u32(entry) + length > bytes.length) throw badPage("it is cut short");
        return bytes.subarray(u32(entry), u32(entry) + length);
    });
    return { width, height, astcBlock, levels };
}

import { PosepressError, messageOf } from "./error.js";

/** A URL to fetch, a response or a dropped file to read, or the bytes themselves. */
export type Source = string | URL | Response | Blob | ArrayBuffer | Uint8Array;

export interface SourceFile {
    readonly bytes: Uint8Array;
    /** What messages call it. */
    readonly name: string;
    /** Where it came from, after redirects. */
    readonly url: string | undefined;
}

function nameOf(source: Source): string | undefined {
    if (typeof source === "string" || source instanceof URL)
        return /^(data|blob):/.test(String(source)) ? undefined : String(source);
    if (source instanceof Response) return source.url || undefined;
    return "name" in source && typeof source.name === "string" ? source.name : undefined;
}

export async function readSource(source: Source, fallbackName: string, request?: RequestInit): Promise<SourceFile> {
    const name = nameOf(source) ?? fallbackName;
    if (source instanceof Uint8Array) return { bytes: source, name, url: undefined };
    if (source instanceof ArrayBuffer) return { bytes: new Uint8Array(source), name, url: undefined };
    try {
        if (source instanceof Blob) return { bytes: new Uint8Array(await source.arrayBuffer()), name, url: undefined };
        const response = source instanceof Response ? source : await fetch(source, request);
        if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
        return { bytes: new Uint8Array(await response.arrayBuffer()), name, url: response.url || undefined };
    } catch (error) {
        // Callers tell their own cancelling by its error, as with fetch.
        if (request?.signal?.aborted) throw error;
        const detail = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : "";
        throw new PosepressError("download", `${name}: cannot be loaded: ${messageOf(error)}${detail}`, {
            cause: error,
        });
    }
}

/** What commonly stands in for a file that did not arrive, as the end of a message. */
export function describeImpostor(bytes: Uint8Array): string {
    const start = new TextDecoder().decode(bytes.subarray(0, 64)).trimStart();
    if (/^<(!doctype|html)/i.test(start)) return ". It is a web page, which some servers send for a missing file";
    return start.startsWith("version https://git-lfs") ? ". It is a Git LFS pointer" : "";
}

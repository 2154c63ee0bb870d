import { ClipPack } from "./clips/clip_pack.js";
import { PosepressError } from "./common/error.js";
import { type Source, readSource } from "./common/source.js";
import { RigPack } from "./cutout/rig_pack.js";
import { SpritePack } from "./sprites/sprite_pack.js";
import { OpenPack } from "./wasm/open_pack.js";
import { sharedRuntime } from "./wasm/runtime.js";

/** `kind` tells which. */
export type Pack = ClipPack | SpritePack | RigPack;

export interface LoadOptions {
    /** For `fetch`: headers, credentials, or a signal that cancels. */
    request?: RequestInit;
}

/** In the order of `ppk_content`. */
const contents = [ClipPack, SpritePack, undefined, RigPack] as const;
const nouns = { clips: "3D clips", sprites: "sprites", rig: "a 2D rig" } as const;

/** Loads a pack of any kind, and checks all of it. */
export async function loadPack(source: Source, options: LoadOptions = {}): Promise<Pack> {
    const [file, runtime] = await Promise.all([readSource(source, "the pack", options.request), sharedRuntime()]);
    const open = new OpenPack(runtime, file);
    try {
        const Content = contents[open.read((api, info) => api.ppk_pack_get_info(open.handle, info)).u32()];
        if (Content) return new Content(open);
        throw new PosepressError(
            "bad-pack",
            `${open.name}: it holds a motion database, which the web player does not play`,
        );
    } catch (error) {
        open.close();
        throw error;
    }
}

async function loadKind<Kind extends Pack["kind"]>(
    kind: Kind,
    source: Source,
    options?: LoadOptions,
): Promise<Extract<Pack, { kind: Kind }>> {
    const pack = await loadPack(source, options);
    if (pack.kind === kind) return pack as Extract<Pack, { kind: Kind }>;
    pack.dispose();
    throw new PosepressError("bad-pack", `${pack.name}: it holds ${nouns[pack.kind]}, not ${nouns[kind]}`);
}

export function loadClips(source: Source, options?: LoadOptions): Promise<ClipPack> {
    return loadKind("clips", source, options);
}

export function loadSprites(source: Source, options?: LoadOptions): Promise<SpritePack> {
    return loadKind("sprites", source, options);
}

export function loadRig(source: Source, options?: LoadOptions): Promise<RigPack> {
    return loadKind("rig", source, options);
}

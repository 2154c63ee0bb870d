import { PosepressError } from "../common/error.js";
import { BasePack } from "../common/pack.js";
import type { Part, Region } from "../common/part.js";
import type { Address } from "../wasm/exports.js";
import type { OpenPack } from "../wasm/open_pack.js";
import { Fields } from "../wasm/runtime.js";

export interface SpritePage {
    readonly fileName: string;
    readonly width: number;
    readonly height: number;
}

export interface SpriteFrame {
    readonly name: string;
    readonly durationSeconds: number;
    readonly width: number;
    readonly height: number;
    /** In pixels from its top left corner. */
    readonly pivotX: number;
    readonly pivotY: number;
}

export interface SpriteAnimation {
    readonly name: string;
    readonly durationSeconds: number;
    /** How often the artist's file says to play it, or 0 for no limit. */
    readonly repeatCount: number;
}

const quadBytes = 40;

/** Sprite frames, as rectangles of atlas pages. */
export class SpritePack extends BasePack {
    readonly kind = "sprites";
    readonly isPremultiplied: boolean;
    readonly pages: readonly SpritePage[];
    readonly frames: readonly SpriteFrame[];
    readonly animations: readonly SpriteAnimation[];
    private readonly handle: Address;
    private readonly quads: Address;
    private readonly quadCapacity: number;
    private readonly regions = new Map<number, Region>();
    private readonly partsByFrame = new Map<number, readonly Part[]>();

    /** @internal */
    constructor(open: OpenPack) {
        super(open);
        const { api } = open;
        const handle = (this.handle = open.allocateHandle());
        open.check(api.ppk_sprites_open(handle, open.handle));
        const info = open.read((_, result) => api.ppk_sprites_get_info(handle, result));
        const [alpha, , pageCount, , frameCount, animationCount, quadCapacity] = Array.from({ length: 7 }, () =>
            info.u32(),
        );
        this.isPremultiplied = alpha === 2;
        this.quadCapacity = quadCapacity;
        this.quads = open.allocate(quadBytes * Math.max(quadCapacity, 1));
        this.pages = open.list(pageCount, api.ppk_sprites_get_page, handle, (fields) => ({
            fileName: fields.text(),
            width: fields.u32(),
            height: fields.u32(),
        }));
        this.frames = open.list(frameCount, api.ppk_sprites_get_frame, handle, (fields) => ({
            durationSeconds: fields.f64(),
            name: fields.text(),
            width: fields.u32(),
            height: fields.u32(),
            pivotX: fields.f32(),
            pivotY: fields.f32(),
        }));
        this.animations = open.list(animationCount, api.ppk_sprites_get_animation, handle, (fields) => {
            const [durationSeconds, name, , , repeatCount] = [
                fields.f64(),
                fields.text(),
                fields.u32(),
                fields.u32(),
                fields.u32(),
            ];
            return { name, durationSeconds, repeatCount };
        });
    }

    /** The pieces of a frame, with its pivot at the origin. */
    partsOf(frame: number): readonly Part[] {
        let parts = this.partsByFrame.get(frame);
        if (parts) return parts;
        if (!(frame in this.frames)) throw new PosepressError("not-found", `${this.name}: there is no frame ${frame}`);
        const { open } = this;
        const count = open
            .read((api, result) => {
                const pose = result + 8;
                open.runtime.u32.set([frame, 0], pose / 4);
                return api.ppk_sprites_get_quads(this.handle, pose, this.quads, this.quadCapacity, result);
            })
            .u32();
        parts = Array.from({ length: count }, (_, quad) =>
            this.readQuad(new Fields(open.runtime, this.quads + quad * quadBytes)),
        );
        this.partsByFrame.set(frame, parts);
        return parts;
    }

    /** @internal */
    frameAt(animation: number, seconds: number, loop: boolean): number {
        return this.open
            .read((api, result) => api.ppk_sprites_frame_at(this.handle, animation, seconds, +loop, result))
            .u32();
    }

    private readQuad(fields: Fields): Part {
        const [left, top, right, bottom, uLeft, vTop, uRight, vBottom] = Array.from({ length: 8 }, () => fields.f32());
        const [page, chunk] = [fields.u32(), fields.u32()];
        const region = this.regions.get(chunk) ?? {
            page,
            x: Math.round(Math.min(uLeft, uRight) * this.pages[page].width),
            y: Math.round(Math.min(vTop, vBottom) * this.pages[page].height),
            width: Math.round(right - left),
            height: Math.round(bottom - top),
        };
        this.regions.set(chunk, region);
        const [a, x] = uLeft < uRight ? [1, left] : [-1, right];
        const [d, y] = vTop < vBottom ? [1, top] : [-1, bottom];
        return { region, matrix: { a, b: 0, c: 0, d, x, y }, colour: undefined, blend: "normal" };
    }
}

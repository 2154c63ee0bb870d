import type { BlendMode, Colour, Triangles } from "../common/part.js";
import type { Address } from "../wasm/exports.js";
import type { OpenPack } from "../wasm/open_pack.js";
import { Fields } from "../wasm/runtime.js";

/** The triangles of one slot. Neighbours of one page, blend and colour can share a draw call. */
export interface RigBatch {
    readonly page: number;
    readonly blend: BlendMode;
    /** Undefined if it changes nothing. */
    readonly colour: Colour | undefined;
    readonly firstIndex: number;
    readonly indexCount: number;
}

/** A whole rig, for a renderer of your own. */
export interface RigBuffers extends Triangles {
    readonly batches: readonly RigBatch[];
}

interface Span {
    readonly firstVertex: number;
    readonly vertexCount: number;
    readonly firstIndex: number;
    readonly indexCount: number;
}

/** @internal */
export interface DrawnPart extends RigBatch, Span {
    readonly slot: number;
    readonly image: number;
}

const blendModes: readonly BlendMode[] = ["normal", "add", "multiply", "screen"];
const vertexBytes = 28;
const colourOffset = 16;
const partBytes = 32;

function readColour(view: DataView, address: Address): Colour | undefined {
    if (view.getInt32(address) === -1 && view.getInt32(address + 4) === 0 && view.getInt32(address + 8) === 0)
        return undefined;
    const factor = (index: number): number => view.getUint8(address + index);
    const added = (index: number): number => view.getInt16(address + 4 + 2 * index, true);
    return { multiply: [factor(0), factor(1), factor(2), factor(3)], add: [added(0), added(1), added(2), added(3)] };
}

/** @internal Room in the WebAssembly's memory for all that a rig draws. */
export class RigDrawing {
    private readonly vertices: Address;
    private readonly indices: Address;
    private readonly parts: Address;
    /** A `ppk_rig_buffers` of those. */
    private readonly buffers: Address;

    constructor(
        private readonly open: OpenPack,
        rig: Address,
    ) {
        const fields = open.read((api, result) => api.ppk_rig_get_draw_limits(rig, result));
        const limits = [fields.u32(), fields.u32(), fields.u32()];
        const arrays = [vertexBytes, 4, partBytes].map((bytes, index) => open.allocate(bytes * limits[index] + 1));
        [this.vertices, this.indices, this.parts] = arrays;
        const members = [...arrays, 0, 0, ...limits];
        this.buffers = open.allocate(4 * members.length);
        open.runtime.u32.set(members, this.buffers / 4);
    }

    /** The pose must be solved. The triangles of its parts last until the next call. */
    draw(pose: Address): DrawnPart[] {
        const { open } = this;
        const drawn = open.read((api, result) => api.ppk_rig_pose_draw(pose, this.buffers, 0, result));
        const [, , partCount] = [drawn.u32(), drawn.u32(), drawn.u32()];
        const fields = new Fields(open.runtime, this.parts);
        return Array.from({ length: partCount }, () => {
            const [slot, image, page, blend] = [fields.u32(), fields.u32(), fields.u32(), blendModes[fields.u32()]];
            const [firstVertex, vertexCount] = [fields.u32(), fields.u32()];
            const [firstIndex, indexCount] = [fields.u32(), fields.u32()];
            const colour = readColour(open.runtime.view, this.vertices + vertexBytes * firstVertex + colourOffset);
            return { slot, image, page, blend, colour, firstVertex, vertexCount, firstIndex, indexCount };
        });
    }

    trianglesOf({ firstVertex, vertexCount, firstIndex, indexCount }: Span): Triangles {
        const { f32, u32 } = this.open.runtime;
        const [positions, pixels] = [new Float32Array(2 * vertexCount), new Float32Array(2 * vertexCount)];
        for (let vertex = 0; vertex < vertexCount; ++vertex) {
            const first = (this.vertices + vertexBytes * (firstVertex + vertex)) / 4;
            for (let axis = 0; axis < 2; ++axis) {
                positions[2 * vertex + axis] = f32[first + axis];
                pixels[2 * vertex + axis] = f32[first + 2 + axis];
            }
        }
        const start = this.indices / 4 + firstIndex;
        return {
            positions,
            pixels,
            indices: u32.subarray(start, start + indexCount).map((each) => each - firstVertex),
        };
    }

    buffersOf(parts: readonly DrawnPart[]): RigBuffers {
        const sum = (key: keyof Span): number => parts.reduce((total, part) => total + part[key], 0);
        const all = { firstVertex: 0, vertexCount: sum("vertexCount"), firstIndex: 0, indexCount: sum("indexCount") };
        return { ...this.trianglesOf(all), batches: parts };
    }
}

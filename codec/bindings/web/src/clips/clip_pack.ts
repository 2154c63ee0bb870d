import { BasePack } from "../common/pack.js";
import { none } from "../wasm/exports.js";
import type { OpenPack } from "../wasm/open_pack.js";
import { Blender } from "./blender.js";
import { Clip } from "./clip.js";
import { type Pose, type Track, listTracks, valuesPerBone } from "./pose.js";

export interface Bone {
    readonly name: string;
    /** An earlier bone, or -1. */
    readonly parent: number;
}

export interface Morph {
    readonly name: string;
    /** The bone that carries its mesh. */
    readonly bone: number;
}

/** 3D clips, and the skeleton that they share. */
export class ClipPack extends BasePack {
    readonly kind = "clips";
    readonly bones: readonly Bone[];
    readonly morphs: readonly Morph[];
    readonly clips: readonly Clip[];
    /** @internal */
    readonly tracks: readonly Track[];
    /** @internal */
    readonly blender: Blender;

    /** @internal */
    constructor(open: OpenPack) {
        super(open);
        const { api, handle } = open;
        const info = open.read((_, result) => api.ppk_pack_get_info(handle, result));
        const [, clipCount, boneCount, morphCount] = [info.u32(), info.u32(), info.u32(), info.u32()];
        this.bones = open.list(boneCount, api.ppk_pack_get_bone, handle, (fields) => {
            const [name, parent] = [fields.text(), fields.u32()];
            return { name, parent: parent === none ? -1 : parent };
        });
        this.morphs = open.list(morphCount, api.ppk_pack_get_morph, handle, (fields) => ({
            name: fields.text(),
            bone: fields.u32(),
        }));
        this.tracks = listTracks(boneCount, morphCount);
        this.blender = new Blender(open, boneCount, morphCount);
        this.clips = open.list(
            clipCount,
            api.ppk_pack_get_clip_name,
            handle,
            (fields, index) => new Clip(this, index, fields.text()),
        );
    }

    /** Throws if there is none of that name. */
    clip(name: string): Clip {
        return this.clips[this.indexOf(this.clips, name, "clip")];
    }

    /** @internal */
    createPose(): Pose {
        return new Float32Array(this.bones.length * valuesPerBone + this.morphs.length);
    }
}

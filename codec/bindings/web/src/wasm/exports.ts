/** A place in the WebAssembly's memory, in bytes. */
export type Address = number;
/** A `ppk_status`. */
export type Status = number;

export const statuses = { ok: 0, notAPack: 1, tooSmall: 17 } as const;
export const handleBytes = 512;
/** `PPK_NONE`. */
export const none = 0xffffffff;

/** The calls of the C API that the package uses. wasm/build.sh exports those that are listed here. */
export interface Exports {
    readonly memory: WebAssembly.Memory;
    _initialize: () => void;
    calloc: (count: number, size: number) => Address;
    free: (memory: Address) => void;
    ppk_describe: (status: Status) => Address;

    ppk_pack_open: (pack: Address, bytes: Address, size: number) => Status;
    ppk_pack_get_info: (pack: Address, info: Address) => Status;
    ppk_pack_get_clip_name: (pack: Address, index: number, name: Address) => Status;
    ppk_pack_get_bone: (pack: Address, index: number, bone: Address) => Status;
    ppk_pack_get_morph: (pack: Address, index: number, morph: Address) => Status;
    ppk_pack_get_rest_pose: (pack: Address, restPose: number, local: Address, capacity: number) => Status;
    ppk_pack_get_rest_weights: (pack: Address, restPose: number, weights: Address, capacity: number) => Status;

    ppk_clip_open: (clip: Address, pack: Address, index: number) => Status;
    ppk_clip_get_info: (clip: Address, info: Address) => Status;
    ppk_clip_get_frame_seconds: (clip: Address, frame: number, seconds: Address) => Status;
    ppk_clip_locate: (clip: Address, seconds: number, playback: number, playhead: Address) => Status;
    ppk_clip_sample_pose: (clip: Address, playhead: Address, local: Address, capacity: number) => Status;
    ppk_clip_sample_weights: (clip: Address, playhead: Address, weights: Address, capacity: number) => Status;
    ppk_clip_root_motion_at: (clip: Address, seconds: number, playback: number, place: Address) => Status;
    ppk_clip_root_motion_between: (clip: Address, from: number, to: number, playback: number, move: Address) => Status;
    ppk_clip_get_event: (clip: Address, index: number, event: Address) => Status;
    ppk_clip_events_between: (
        clip: Address,
        from: number,
        to: number,
        playback: number,
        skipped: number,
        events: Address,
        capacity: number,
        count: Address,
    ) => Status;
    ppk_web_get_track: (clip: Address, track: number, info: Address) => Status;
    ppk_web_get_root_key_seconds: (clip: Address, key: number, seconds: Address) => Status;

    ppk_workspace_open: (
        workspace: Address,
        bones: number,
        morphs: number,
        layers: number,
        allocator: Address,
    ) => Status;
    ppk_workspace_close: (workspace: Address) => Status;
    ppk_blend_layers: (
        workspace: Address,
        pack: Address,
        layers: Address,
        layerCount: number,
        local: Address,
        localCapacity: number,
        weights: Address,
        weightCapacity: number,
    ) => Status;

    ppk_sprites_open: (sprites: Address, pack: Address) => Status;
    ppk_sprites_get_info: (sprites: Address, info: Address) => Status;
    ppk_sprites_get_page: (sprites: Address, index: number, page: Address) => Status;
    ppk_sprites_get_frame: (sprites: Address, index: number, frame: Address) => Status;
    ppk_sprites_get_animation: (sprites: Address, index: number, animation: Address) => Status;
    ppk_sprites_frame_at: (
        sprites: Address,
        index: number,
        seconds: number,
        playback: number,
        frame: Address,
    ) => Status;
    ppk_sprites_get_quads: (
        sprites: Address,
        pose: Address,
        quads: Address,
        capacity: number,
        count: Address,
    ) => Status;

    ppk_rig_open: (rig: Address, pack: Address, allocator: Address) => Status;
    ppk_rig_close: (rig: Address) => Status;
    ppk_rig_get_info: (rig: Address, info: Address) => Status;
    ppk_rig_get_bone: (rig: Address, index: number, bone: Address) => Status;
    ppk_rig_get_slot: (rig: Address, index: number, slot: Address) => Status;
    ppk_rig_get_image: (rig: Address, index: number, image: Address) => Status;
    ppk_rig_get_page_name: (rig: Address, index: number, name: Address) => Status;
    ppk_rig_get_marker: (rig: Address, index: number, marker: Address) => Status;
    ppk_rig_get_animation: (rig: Address, index: number, animation: Address) => Status;
    ppk_rig_locate: (rig: Address, animation: number, seconds: number, playback: number, playhead: Address) => Status;
    ppk_rig_sample_pose: (rig: Address, animation: number, playhead: Address, pose: Address) => Status;
    ppk_rig_pose_open: (pose: Address, rig: Address, allocator: Address) => Status;
    ppk_rig_pose_close: (pose: Address) => Status;
    ppk_rig_pose_blend_towards: (pose: Address, other: Address, share: number) => Status;
    ppk_rig_pose_solve: (pose: Address, frame: Address) => Status;
    ppk_rig_get_draw_limits: (rig: Address, limits: Address) => Status;
    ppk_rig_is_mesh: (rig: Address, image: number, isMesh: Address) => Status;
    ppk_rig_is_page_premultiplied: (rig: Address, page: number, isPremultiplied: Address) => Status;
    ppk_rig_pose_draw: (pose: Address, buffers: Address, placement: Address, drawn: Address) => Status;
    ppk_rig_get_skin_count: (rig: Address, count: Address) => Status;
    ppk_rig_get_skin: (rig: Address, index: number, skin: Address) => Status;
    ppk_rig_pose_set_skin: (pose: Address, skin: number) => Status;
    ppk_rig_pose_add_skin: (pose: Address, skin: number) => Status;
    ppk_rig_get_event_count: (rig: Address, animation: number, count: Address) => Status;
    ppk_rig_get_event: (rig: Address, animation: number, index: number, event: Address) => Status;
    ppk_rig_events_between: (
        rig: Address,
        animation: number,
        fromSeconds: number,
        toSeconds: number,
        playback: number,
        skipped: number,
        indices: Address,
        capacity: number,
        count: Address,
    ) => Status;
}

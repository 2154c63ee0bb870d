export { toAnimationClips } from "./animation_clips.js";
export { PackMixer, type PackMixerEventMap } from "./pack_mixer.js";

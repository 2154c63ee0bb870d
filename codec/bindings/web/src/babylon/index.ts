export { type AnimationGroupOptions, toAnimationGroups } from "./animation_groups.js";
export { PackMixer } from "./pack_mixer.js";

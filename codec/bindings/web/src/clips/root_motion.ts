/** A move in metres, and then a turn about Y. */
export interface RootMotion {
    x: number;
    y: number;
    z: number;
    yawRadians: number;
}

/** Adds a share of a `ppk_transform`. */
export function addRootMotion(sum: RootMotion, floats: Float32Array, first: number, share: number): void {
    const sign = floats[first + 3] < 0 ? -1 : 1;
    sum.yawRadians += share * 2 * Math.atan2(sign * floats[first + 1], sign * floats[first + 3]);
    sum.x += share * floats[first + 4];
    sum.y += share * floats[first + 5];
    sum.z += share * floats[first + 6];
}

/** Puts the motion in front of the ten values of a bone without a parent. */
export function moveTopBone(bone: Float32Array, motion: RootMotion): void {
    const [x, y, z, w, right, up, ahead] = bone;
    const [sine, cosine] = [Math.sin(motion.yawRadians), Math.cos(motion.yawRadians)];
    const [turnY, turnW] = [Math.sin(motion.yawRadians / 2), Math.cos(motion.yawRadians / 2)];
    bone.set([turnW * x + turnY * z, turnW * y + turnY * w, turnW * z - turnY * x, turnW * w - turnY * y]);
    bone.set([motion.x + cosine * right + sine * ahead, motion.y + up, motion.z - sine * right + cosine * ahead], 4);
}

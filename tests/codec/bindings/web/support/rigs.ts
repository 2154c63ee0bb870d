import { type Curve, GlbWriter, turn } from "./glb.js";

/** Every way in which a loader or Posepress changes a name. Each bone and each morph target moves in its own way. */
export function writeAwkwardRig({ hasNames = true } = {}): string {
    const writer = new GlbWriter();
    const meshes = [
        writer.mesh({}),
        writer.mesh({ primitiveCount: 2, targetCount: 3, targetNames: ["open", "smile", "open"], isSkinned: true }),
        writer.mesh({ targetCount: 1, targetNames: ["open"] }),
        writer.mesh({ primitiveCount: 2, targetCount: 2 }),
        writer.mesh({ targetCount: 1, targetNames: ["lid"], isSkinned: true }),
    ];
    const nodes = [
        { name: "Armature", children: [1, 14, 17], rotation: turn(0, 0.3) },
        { name: "mixamorig:Hips", children: [2, 3, 4, 7, 8, 9, 10, 11, 12, 13, 15, 16] },
        { name: "Hand", mesh: 0 },
        { name: "Hand", children: [5] },
        { name: "Hand", children: [6] },
        { name: "Hand_2" },
        { name: "Hand" },
        { mesh: 0 },
        {},
        {},
        { name: "arm.L" },
        { name: "armL" },
        { name: "upper arm [é]/1" },
        { name: "mixamorig:Hips.001" },
        { name: "Face", mesh: 1, skin: 0 },
        { name: "Teeth", mesh: 2 },
        { mesh: 3 },
        { name: "Face", mesh: 4, skin: 0 },
        { name: "Twin" },
        { name: "Twin" },
    ]
        .map((node, index) => ("skin" in node ? node : { ...node, translation: [0.1 * index, 0.2, 0] }))
        .map((node) => (hasNames ? node : { ...node, name: undefined }));
    const curves = [1, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13, 18, 19].flatMap((node): Curve[] => [
        { node, path: "rotation", times: [0, 1], values: [...turn(2, 0), ...turn(2, 0.1 * node)] },
        { node, path: "translation", times: [0, 1], values: [0.1 * node, 0.2, 0, 0.1 * node, 0.2, 0.05 * node] },
    ]);
    curves.push(
        { node: 14, path: "weights", times: [0, 1], values: [0, 0, 0, 0.2, 0.4, 0.6] },
        { node: 15, path: "weights", times: [0, 1], values: [0, 0.8] },
        { node: 16, path: "weights", times: [0, 1], values: [0, 0, 1, 0.3] },
        { node: 17, path: "weights", times: [0, 1], values: [0, 0.5] },
    );
    return writer.write(hasNames ? "awkward.glb" : "nameless.glb", {
        scenes: [{ name: "Armature", nodes: [19, 0, 18] }],
        nodes,
        meshes,
        skins: [{ joints: [1, 3, 4] }],
        animations: [writer.animation("Move", curves)],
    });
}

export const jumpSeconds = [0.1, 0.2371, 0.5, 0.7, 0.9013, 1, 1.3];

/** Steps on frames and between them, cubic keys, uneven keys and a cut. */
export function writeTimingRig(): string {
    const writer = new GlbWriter();
    const nodes = [0, 1, 2, 3].map((index) => ({
        name: `Link${index}`,
        translation: [0, 0.3, 0],
        children: index < 3 ? [index + 1] : [4],
    }));
    const frames = Array.from({ length: 41 }, (_, frame) => frame / 30);
    const uneven = [0, 0.013, 0.2, 0.21, 0.55, 0.9, 1.3];
    const dense: Curve = {
        node: 0,
        path: "rotation",
        times: frames,
        values: frames.flatMap((time) => turn(2, Math.sin(5 * time))),
    };
    const flat = [0, 0, 0];
    const animations = [
        writer.animation("Stepped", [
            dense,
            {
                node: 1,
                path: "rotation",
                interpolation: "STEP",
                times: frames,
                values: frames.flatMap((_, frame) => turn(0, frame % 3)),
            },
            {
                node: 2,
                path: "translation",
                interpolation: "STEP",
                times: [0, 0.2371, 0.9013],
                values: [0, 0.3, 0, 0.4, 0.3, 0, 0, 0.7, 0],
            },
            { node: 4, path: "weights", interpolation: "STEP", times: [0, 0.5], values: [0, 1] },
        ]),
        writer.animation("Cubic", [
            {
                node: 1,
                path: "translation",
                interpolation: "CUBICSPLINE",
                times: [0, 1.3],
                values: [...flat, 0, 0.3, 0, 2, 0, 0, 0, 0, 3, 0.5, 0.3, 0, ...flat],
            },
            {
                node: 2,
                path: "rotation",
                interpolation: "CUBICSPLINE",
                times: [0, 1.3],
                values: [...flat, 0, ...turn(0, 0), 0, 1, 0, 0, ...flat, 0, ...turn(0, 2), ...flat, 0],
            },
        ]),
        writer.animation("Uneven", [
            {
                node: 0,
                path: "translation",
                times: uneven,
                values: uneven.flatMap((time, key) => [time, 0.3, key % 2]),
            },
            { node: 1, path: "rotation", times: uneven, values: uneven.flatMap((_, key) => turn(2, key * 1.1)) },
            { node: 2, path: "scale", times: [0, 1.3], values: [1, 1, 1, 2, 1, 0.5] },
        ]),
        writer.animation("Cut", [
            {
                node: 0,
                path: "translation",
                times: [0, 0.7, 0.7, 1.3],
                values: [0, 0.3, 0, 1, 0.3, 0, -1, 0.5, 0, 0, 0.3, 1],
            },
            { ...dense, node: 1 },
        ]),
    ];
    return writer.write("timing.glb", {
        scenes: [{ nodes: [0] }],
        nodes: [...nodes, { name: "Tip", mesh: 0, translation: [0, 0.3, 0] }],
        meshes: [writer.mesh({ targetCount: 1 })],
        animations,
    });
}

/** Clips that hold plain numbers, so that a blend can be worked out by hand. `Arm` hangs from `Body`, and `Leg` too. */
export function writeBlockRig(): string {
    const writer = new GlbWriter();
    const hold = (x: number, weight: number): Curve[] => [
        ...[1, 2].map((node): Curve => ({ node, path: "translation", times: [0, 1], values: [x, 0, 0, x, 0, 0] })),
        { node: 1, path: "weights", times: [0, 1], values: [weight, weight] },
    ];
    const times = Array.from({ length: 31 }, (_, frame) => frame / 30);
    const animations = [
        writer.animation("One", hold(1, 0.1)),
        writer.animation("Two", hold(2, 0.2)),
        writer.animation("Four", hold(4, 0.4)),
        writer.animation("Nudge", [
            ...hold(0.5, 0.05),
            { node: 2, path: "scale", times: [0, 1], values: [2, 2, 2, 2, 2, 2] },
        ]),
        writer.animation("Slide", [{ node: 1, path: "translation", times: [0, 1], values: [0, 0, 0, 1, 0, 0] }]),
        writer.animation("March", [{ node: 0, path: "translation", times: [0, 1], values: [0, 0, 0, 0, 0, 2] }]),
        writer.animation("Circle", [
            {
                node: 0,
                path: "translation",
                times,
                values: times.flatMap((time) => [1 - Math.cos(time), 0, Math.sin(time)]),
            },
            { node: 0, path: "rotation", times, values: times.flatMap((time) => turn(1, time)) },
        ]),
    ];
    return writer.write("block.glb", {
        scenes: [{ nodes: [0] }],
        nodes: [
            { name: "Body", children: [1, 2, 3] },
            { name: "Arm", mesh: 0 },
            { name: "Leg" },
            { name: "Socket", translation: [0.3, 1, 0.2] },
        ],
        meshes: [writer.mesh({ targetCount: 1, targetNames: ["flex"] })],
        animations,
    });
}

export const blockRecipe = [
    ["--codec", "raw"],
    ["--additive-to", "Nudge=:rest"],
    ["--root-motion", "March=Body"],
    ["--root-motion", "Circle=Body"],
    ["--loop", "Slide"],
    ["--event", "Slide:0=start"],
    ["--event", "Slide:0.25=<b>é"],
    ["--event", "Slide:0.75=late"],
].flat();

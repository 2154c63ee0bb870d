import assert from "node:assert/strict";
import { test } from "node:test";
import { Mixer, type Action, type PassedEvent, type Pose } from "posepress";
import { assertNear, compress, openClips } from "./support/program.js";
import { blockRecipe, writeBlockRig } from "./support/rigs.js";

const path = compress(writeBlockRig(), ...blockRecipe);
const pack = await openClips(path);

class Recorder extends Mixer {
    pose: Pose = new Float32Array(0);
    heard: string[] = [];
    metresAhead = 0;

    public constructor(clips = pack) {
        super(clips);
    }

    /** The arm's x, the leg's x, and the weight of the arm's morph target. */
    expect(arm: number, leg: number, flex: number): void {
        assertNear(
            [this.pose[14], this.pose[24], this.pose[40]],
            [arm, leg, flex],
            1e-6,
            `${this.pose[14]}, ${this.pose[24]}, ${this.pose[40]}`,
        );
    }

    protected writePose(pose: Pose): void {
        this.pose = pose.slice();
    }

    protected moveCharacter(): void {
        this.metresAhead += this.rootMotion.z;
    }

    protected notifyEvent({ name }: PassedEvent): void {
        this.heard.push(name);
    }

    protected notifyFinished(action: Action): void {
        this.heard.push(`${action.clip.name} finished`);
    }
}

await test("a pack tells what it holds", () => {
    assert.deepEqual(pack.bones.slice(0, 2), [
        { name: "Body", parent: -1 },
        { name: "Arm", parent: 0 },
    ]);
    assert.deepEqual(pack.morphs, [{ name: "flex", bone: 1 }]);
    const having = (key: "isLooping" | "isAdditive" | "hasRootMotion"): string =>
        pack.clips
            .filter((clip) => clip[key])
            .map((clip) => clip.name)
            .join();
    assert.deepEqual(
        [having("isLooping"), having("isAdditive"), having("hasRootMotion")],
        ["Slide", "Nudge", "March,Circle"],
    );
    assert.deepEqual(pack.clip("Slide").events[1], { seconds: 0.25, name: "<b>é" });
    assertNear([pack.clip("Slide").sample(1.25)[14], pack.clip("Slide").sample(1.25, true)[14]], [1, 0.25], 1e-6);
});

await test("a cross-fade can be interrupted without a jump", () => {
    const mixer = new Recorder();
    const one = mixer.play("One");
    mixer.update(0.1).expect(1, 1, 0.1);
    mixer.play("Two", { fadeSeconds: 1 });
    mixer.update(0.5).expect(1.5, 1.5, 0.15);
    mixer.play("Four", { fadeSeconds: 1 });
    mixer.update(0).expect(1.5, 1.5, 0.15);
    mixer.update(0.5).expect(2.75, 2.75, 0.275);
    mixer.update(0.5).expect(4, 4, 0.4);
    assert.equal(one.isActive, false);
    assert.deepEqual(
        mixer.baseLayer.actions.map((action) => action.clip.name),
        ["Four"],
    );
});

await test("playing the same clip on every frame neither restarts it nor holds up its fade", () => {
    const mixer = new Recorder();
    mixer.play("Four");
    for (let frame = 0; frame < 4; ++frame) {
        mixer.play("Slide", { fadeSeconds: 0.5 });
        mixer.update(0.125);
    }
    mixer.expect(0.5, 0, 0);
});

await test("weights below one leave the rest pose, and those above it are shares", () => {
    const mixer = new Recorder();
    mixer.clipAction("Four").fadeIn(1);
    mixer.update(0.25).expect(1, 1, 0.1);
    mixer.update(1);
    mixer.clipAction("Two").play().weight = 3;
    mixer.update(0).expect(2.5, 2.5, 0.25);
    mixer.stop();
    mixer.update(0).expect(0, 0, 0);
});

await test("a masked layer cross-fades without showing what is below", () => {
    const mixer = new Recorder();
    mixer.play("One");
    const layer = mixer.addLayer({ mask: { bones: { Body: 1, Leg: 0.5 } } });
    layer.play("Two");
    mixer.update(0).expect(2, 1.5, 0.2);
    layer.play("Four", { fadeSeconds: 1 });
    mixer.update(0.5).expect(3, 2, 0.3);
    layer.weight = 0.5;
    mixer.update(0).expect(2, 1.5, 0.2);
    mixer.removeLayer(layer);
    mixer.update(0).expect(1, 1, 0.1);
    mixer.addLayer({ mask: { morphs: { flex: 1 } } }).play("Four");
    mixer.update(0).expect(1, 1, 0.4);
});

await test("additive layers add, however many there are", () => {
    const mixer = new Recorder();
    mixer.play("One");
    for (let count = 0; count < 20; ++count)
        mixer.addLayer({ mode: "additive", weight: 0.25, mask: { bones: { Arm: 1 } } }).play("Nudge");
    mixer.update(0).expect(3.5, 1, 0.35);
    assert.throws(() => mixer.play("Nudge"), /'Nudge' is additive, and needs an additive layer/);
    assert.throws(() => mixer.addLayer({ mode: "additive" }).play("One"), /'One' is not additive/);
});

await test("each event comes once for each pass, forwards and backwards", () => {
    const mixer = new Recorder();
    const slide = mixer.play("Slide");
    mixer.update(0.1).update(0.15).update(1.85);
    assert.deepEqual(mixer.heard.splice(0), ["start", "<b>é", "late", "start", "<b>é", "late", "start"]);
    assertNear([slide.time], [0.1], 1e-9);
    slide.timeScale = -1;
    mixer.update(0.5);
    assert.deepEqual(mixer.heard.splice(0), ["start", "late"]);
    slide.paused = true;
    assert.deepEqual(mixer.update(5).heard, []);
});

await test("a clip that does not loop finishes once, holds its end, and can be played again", () => {
    const mixer = new Recorder();
    mixer.play("Slide", { loop: false });
    mixer.update(0.8).update(0.8).update(0.8).expect(1, 0, 0);
    assert.deepEqual(mixer.heard, ["start", "<b>é", "late", "Slide finished"]);
    mixer.play("Slide");
    mixer.update(0.25).expect(0.25, 0, 0);
    mixer.stop();
    mixer.play("Slide", { timeScale: -1 });
    mixer.update(0.25).expect(0.75, 0, 0);
});

await test("root motion is blended, and can be left to the game", () => {
    const mixer = new Recorder();
    mixer.play("March");
    assertNear([mixer.update(2.5).metresAhead], [5], 1e-5);
    mixer.clipAction("One").play().weight = 3;
    mixer.applyRootMotion = false;
    assertNear([mixer.update(1).rootMotion.z, mixer.metresAhead], [0.5, 5], 1e-5);
});

await test("mistakes are named", async () => {
    const mixer = new Recorder();
    assert.throws(() => mixer.play("Run"), { code: "not-found", message: /no clip 'Run'\. It has 'One', 'Two'/ });
    assert.throws(() => mixer.addLayer({ mask: { bones: { Tail: 1 } } }), /no bone 'Tail'/);
    assert.throws(() => mixer.addLayer({ mask: { bones: { Arm: 2 } } }), /must be 1 or less/);
    assert.throws(() => mixer.update(NaN), { code: "misuse", message: /time step must be a finite number/ });
    assert.throws(() => mixer.play("One", { fadeSeconds: -1 }), /0 or more/);

    const other = await openClips(path);
    assert.throws(() => mixer.play(other.clip("One")), /not from this mixer's pack/);
    const late = new Recorder(other);
    late.play("One");
    other.dispose();
    assert.throws(() => late.update(0), { code: "misuse", message: /disposed/ });
});

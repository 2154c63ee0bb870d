import type { ClipPack, Layer } from "posepress";
import { PackMixer } from "posepress/three";
import { Box3, type Object3D, SkinnedMesh, Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { FilmSet } from "./film_set.js";
import { type Stage, addWeight, counted, scatter } from "./stage.js";

/** A character and its copies, in three.js. */
export class CharacterStage implements Stage {
    readonly help: string;
    readonly facts: string[];
    private readonly set: FilmSet;
    private readonly mixers: PackMixer[];
    private readonly additions = new WeakMap<PackMixer, Layer>();
    private readonly bounds: Box3;

    constructor(
        private readonly model: Object3D,
        private readonly pack: ClipPack,
        onEvent: (name: string) => void,
    ) {
        const first = this.createMixer();
        first.addEventListener("event", ({ name }) => {
            if (this.mixers.length === 1) onEvent(name);
        });
        this.mixers = [first];
        this.facts = [counted(pack.bones.length, "bone")];
        if (pack.morphs.length > 0) this.facts.push(counted(pack.morphs.length, "morph target"));

        this.bounds = new Box3().setFromObject(first.root, true);
        if (this.bounds.isEmpty()) throw new Error("The character has no mesh to show.");
        this.set = new FilmSet();
        this.set.scene.add(first.root);
        const excuse = this.set.hasGpu ? "" : " · Drawing is slow, since this browser has no GPU";
        this.help = `Drag to turn · Scroll to zoom${excuse}`;
    }

    get canvas(): HTMLCanvasElement {
        return this.set.renderer.domElement;
    }

    get clips(): Stage["clips"] {
        return this.pack.clips;
    }

    play(clip: string, fadeSeconds: number): void {
        const wasOn = (this.weights().get(clip) ?? 0) > this.mixers.length / 2;
        for (const mixer of this.mixers) {
            const action = this.pack.clip(clip).isAdditive ? this.additions.get(mixer)?.clipAction(clip) : undefined;
            if (!action) mixer.play(clip, { fadeSeconds });
            else if (wasOn) action.fadeOut(fadeSeconds);
            else action.fadeIn(fadeSeconds);
        }
    }

    playOn(figure: number, clip: string, fadeSeconds: number): void {
        this.mixers[figure].play(clip, { fadeSeconds });
    }

    weights(): Map<string, number> {
        const weights = new Map<string, number>();
        for (const mixer of this.mixers)
            for (const action of [...mixer.baseLayer.actions, ...(this.additions.get(mixer)?.actions ?? [])])
                addWeight(weights, action.clip.name, action.effectiveWeight);
        return weights;
    }

    setCrowd(count: number): void {
        const { mixers } = this;
        const playing = mixers[0].baseLayer.actions.at(-1);
        for (const { root } of mixers.splice(count)) {
            root.removeFromParent().traverse((object) => {
                if (object instanceof SkinnedMesh) object.skeleton.dispose();
            });
        }
        while (mixers.length < count) {
            const mixer = this.createMixer();
            if (playing) mixer.play(playing.clip).time = 9 * scatter(mixers.length);
            this.set.scene.add(mixer.root);
            mixers.push(mixer);
        }

        const size = this.bounds.getSize(new Vector3());
        const spacing = Math.max(0.8 * size.x, size.z, 0.6 * size.y);
        const whole = this.bounds.clone();
        for (const [index, { root }] of mixers.entries()) {
            // A sunflower's spiral has the first in the middle, and no rows.
            const radius = index === 0 ? 0 : 0.62 * spacing * Math.sqrt(index + 1.5);
            root.position.setFromCylindricalCoords(radius, 2 * Math.PI * scatter(index), 0);
            whole.union(this.bounds.clone().translate(root.position));
        }
        this.set.frame(
            whole,
            2 ** Math.round(Math.log2(Math.max(size.x, size.y, size.z) / 4)) * (count > 1 ? 2 : 1),
            count > 1 ? 0.55 : 0.2,
        );
    }

    animate(deltaSeconds: number): void {
        const { mixers } = this;
        for (const mixer of mixers) mixer.update(deltaSeconds);
        if (mixers.length === 1) this.set.slideFloor(mixers[0].rootMotion.x, mixers[0].rootMotion.z);
    }

    draw(): void {
        this.set.draw();
    }

    dispose(): void {
        this.set.dispose();
    }

    private createMixer(): PackMixer {
        const copy = clone(this.model);
        copy.traverse((object) => {
            object.castShadow = true;
            // A skin's bounds are those of its first pose.
            object.frustumCulled = false;
        });
        const mixer = new PackMixer(copy, this.pack);
        mixer.applyRootMotion = false;
        this.additions.set(mixer, mixer.addLayer({ mode: "additive" }));
        return mixer;
    }
}

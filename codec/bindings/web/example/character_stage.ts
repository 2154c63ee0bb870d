import type { ClipPack, Layer } from "posepress";
import { PackMixer } from "posepress/three";
import { Box3, type Object3D, SkinnedMesh, Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { FilmSet } from "./film_set.js";
import { Restlessness, type Stage, counted, scatter } from "./stage.js";

/** A character and its copies, in three.js. */
export class CharacterStage implements Stage {
    readonly help = "Drag to turn · Scroll to zoom";
    readonly facts: string[];
    private readonly set: FilmSet;
    private readonly mixers: PackMixer[];
    private readonly additions: Layer;
    private readonly bounds: Box3;
    private readonly restlessness = new Restlessness();
    private readonly wholeClips: string[];
    private fadeSeconds = 0.4;

    constructor(
        private readonly model: Object3D,
        private readonly pack: ClipPack,
        onEvent: (name: string) => void,
    ) {
        const first = this.createMixer();
        first.addEventListener("event", ({ name }) => onEvent(name));
        this.mixers = [first];
        this.additions = first.addLayer({ mode: "additive" });
        this.wholeClips = pack.clips.filter((clip) => !clip.isAdditive).map((clip) => clip.name);
        this.facts = [counted(pack.bones.length, "bone")];
        if (pack.morphs.length > 0) this.facts.push(counted(pack.morphs.length, "morph target"));

        this.bounds = new Box3().setFromObject(first.root, true);
        if (this.bounds.isEmpty()) throw new Error("The character has no mesh to show.");
        this.set = new FilmSet();
        this.set.scene.add(first.root);
    }

    get canvas(): HTMLCanvasElement {
        return this.set.renderer.domElement;
    }

    get clips(): Stage["clips"] {
        return this.pack.clips;
    }

    play(clip: string, fadeSeconds: number): void {
        this.fadeSeconds = fadeSeconds;
        if (!this.pack.clip(clip).isAdditive) this.mixers[0].play(clip, { fadeSeconds });
        else if (this.weightOf(clip) > 0.5) this.additions.clipAction(clip).fadeOut(fadeSeconds);
        else this.additions.clipAction(clip).fadeIn(fadeSeconds);
    }

    weightOf(clip: string): number {
        const action = (this.pack.clip(clip).isAdditive ? this.additions : this.mixers[0]).clipAction(clip);
        return action.isActive ? action.effectiveWeight : 0;
    }

    setCrowd(count: number): void {
        const { mixers, wholeClips } = this;
        for (const { root } of mixers.splice(count)) {
            root.removeFromParent().traverse((object) => {
                if (object instanceof SkinnedMesh) object.skeleton.dispose();
            });
        }
        while (mixers.length < count) {
            const mixer = this.createMixer();
            if (wholeClips.length > 0)
                mixer.play(wholeClips[mixers.length % wholeClips.length]).time = 9 * scatter(mixers.length);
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
            whole.union(this.bounds.clone().translate(root.position.clone().multiplyScalar(0.62)));
        }
        this.set.frame(
            whole,
            2 ** Math.round(Math.log2(Math.max(size.x, size.y, size.z) / 4)) * (count > 1 ? 2 : 1),
            count > 1 ? 0.55 : 0.2,
        );
    }

    animate(deltaSeconds: number): void {
        const { mixers, wholeClips, fadeSeconds } = this;
        if (wholeClips.length > 0)
            this.restlessness.advance(deltaSeconds, mixers.length, (index, choice) =>
                mixers[index].play(wholeClips[choice % wholeClips.length], { fadeSeconds }),
            );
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
        return mixer;
    }
}

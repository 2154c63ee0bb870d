import { checkFinite, checkNotNegative } from "../common/error.js";
import type { Clip } from "./clip.js";
import type { Layer } from "./layer.js";

/** A clip as one character plays it on one layer. `clipAction` and `play` give it. */
export class Action {
    readonly layer: Layer;
    readonly clip: Clip;
    /** 1 is the clip's own speed. Below zero it plays backwards. */
    timeScale = 1;
    /** Its share of the layer, before any fade. */
    weight = 1;
    /** Holds its time. Fades go on. */
    paused = false;
    /** @internal It runs on past the end of a loop, since that is how events and root motion count loops. */
    runningSeconds = 0;
    private loops = true;
    private hasEnded = false;
    private fade = 1;
    private fadeGoal = 1;
    private fadeSecondsLeft = 0;

    /** @internal */
    constructor(layer: Layer, clip: Clip) {
        this.layer = layer;
        this.clip = clip;
    }

    /** Seconds into the clip. Setting it passes no events, and does not move the character. */
    get time(): number {
        const duration = this.clip.durationSeconds;
        if (!this.loops) return this.runningSeconds;
        return duration > 0 ? this.runningSeconds - Math.floor(this.runningSeconds / duration) * duration : 0;
    }

    set time(seconds: number) {
        checkFinite(seconds, "A time");
        this.runningSeconds = this.loops ? seconds : Math.min(Math.max(seconds, 0), this.clip.durationSeconds);
        this.hasEnded = false;
    }

    /** True at first. Otherwise it stops at the clip's end, and holds that pose. */
    get loop(): boolean {
        return this.loops;
    }

    set loop(loops: boolean) {
        if (loops === this.loops) return;
        const { time } = this;
        this.loops = loops;
        this.time = time;
    }

    /** Whether it has been played, and neither stopped nor faded out since. */
    get isActive(): boolean {
        return this.layer.active.includes(this);
    }

    get isFinished(): boolean {
        return this.hasEnded;
    }

    /** Its weight times its fade. */
    get effectiveWeight(): number {
        return this.weight * this.fade;
    }

    /** Adds it to whatever else plays on its layer. One that has finished starts again. */
    play(): this {
        if (this.hasEnded) this.reset();
        if (!this.isActive) this.layer.activate(this);
        return this.fadeTo(1, 0);
    }

    stop(): this {
        this.layer.deactivate(this);
        return this.reset();
    }

    /** Goes back to its start, which is the end for a clip that plays once and backwards. */
    reset(): this {
        this.time = this.timeScale < 0 && !this.loops ? this.clip.durationSeconds : 0;
        return this;
    }

    /** Plays it, fading from no weight, or from where an earlier fade has come to. */
    fadeIn(seconds: number): this {
        checkNotNegative(seconds, "A fade's time");
        const from = this.isActive ? this.fade : 0;
        this.play().fade = from;
        return this.fadeTo(1, seconds);
    }

    /** It stops at the end of the fade. */
    fadeOut(seconds: number): this {
        this.fadeTo(0, checkNotNegative(seconds, "A fade's time"));
        return seconds > 0 ? this : this.stop();
    }

    crossFadeTo(other: Action, seconds: number): this {
        if (other !== this) this.fadeOut(seconds);
        other.fadeIn(seconds);
        return this;
    }

    /** @internal Gives whether it has just finished. */
    advance(deltaSeconds: number): boolean {
        checkNotNegative(this.weight, "An action's weight");
        const step = this.paused ? 0 : deltaSeconds * checkFinite(this.timeScale, "An action's timeScale");
        const faded = Math.abs(deltaSeconds);
        if (faded >= this.fadeSecondsLeft) {
            this.fadeTo(this.fadeGoal, 0);
        } else {
            this.fade += ((this.fadeGoal - this.fade) * faded) / this.fadeSecondsLeft;
            this.fadeSecondsLeft -= faded;
        }
        this.runningSeconds += step;
        if (this.loops || step === 0) return false;

        const hadEnded = this.hasEnded;
        const duration = this.clip.durationSeconds;
        this.hasEnded = step > 0 ? this.runningSeconds >= duration : this.runningSeconds <= 0;
        if (this.hasEnded) this.runningSeconds = step > 0 ? duration : 0;
        return this.hasEnded && !hadEnded;
    }

    /** @internal */
    get isFadingOut(): boolean {
        return this.fadeGoal === 0;
    }

    /** @internal */
    get hasFadedOut(): boolean {
        return this.isFadingOut && this.fadeSecondsLeft === 0;
    }

    private fadeTo(goal: number, seconds: number): this {
        this.fadeGoal = goal;
        this.fadeSecondsLeft = seconds;
        if (seconds === 0) this.fade = goal;
        return this;
    }
}

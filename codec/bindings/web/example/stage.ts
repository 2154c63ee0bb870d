export interface ClipRow {
    readonly name: string;
    readonly durationSeconds: number;
    /** It is switched on and off, over whatever else plays. */
    readonly isAdditive: boolean;
}

/** What the page shows of one pack. */
export interface Stage {
    readonly canvas: HTMLCanvasElement;
    readonly clips: readonly ClipRow[];
    readonly facts: readonly string[];
    readonly help: string;
    /** On all of the crowd. */
    play(clip: string, fadeSeconds: number): void;
    /** On one figure of the crowd. */
    playOn(figure: number, clip: string, fadeSeconds: number): void;
    /** What the clips that play weigh, summed over the crowd. */
    weights(): Map<string, number>;
    /** New figures start on the first one's clip, each at its own time. */
    setCrowd(count: number): void;
    animate(deltaSeconds: number): void;
    draw(): void;
    dispose(): void;
}

export function addWeight(weights: Map<string, number>, clip: string, weight: number): void {
    weights.set(clip, (weights.get(clip) ?? 0) + weight);
}

export function counted(count: number, noun: string): string {
    return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Spread evenly from 0 to 1, and 0 for the first. */
export function scatter(index: number): number {
    return (index * 0.618034) % 1;
}

/** Has each figure of a crowd change clips now and then. */
export class Shuffler {
    private seconds = 0;

    advance(deltaSeconds: number, count: number, change: (index: number, choice: number) => void): void {
        const turnOf = (index: number, seconds: number): number => Math.floor(seconds / 3 + scatter(index));
        const before = this.seconds;
        this.seconds += deltaSeconds;
        for (let index = 0; index < count; ++index) {
            const turn = turnOf(index, this.seconds);
            if (turn > turnOf(index, before)) change(index, index + turn);
        }
    }
}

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
    play(clip: string, fadeSeconds: number): void;
    /** From 0 to 1, on the first character. */
    weightOf(clip: string): number;
    setCrowd(count: number): void;
    animate(deltaSeconds: number): void;
    draw(): void;
    dispose(): void;
}

export function counted(count: number, noun: string): string {
    return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Spread evenly from 0 to 1, and 0 for the first. */
export function scatter(index: number): number {
    return (index * 0.618034) % 1;
}

/** Has all but the first of a crowd change clips now and then. */
export class Restlessness {
    private seconds = 0;

    advance(deltaSeconds: number, count: number, change: (index: number, choice: number) => void): void {
        const turnOf = (index: number, seconds: number): number => Math.floor(seconds / 3 + scatter(index));
        const before = this.seconds;
        this.seconds += deltaSeconds;
        for (let index = 1; index < count; ++index) {
            const turn = turnOf(index, this.seconds);
            if (turn > turnOf(index, before)) change(index, index + turn);
        }
    }
}

/**
 * - `download`: a file could not be fetched.
 * - `bad-pack`: the bytes are no pack, are damaged, or are of another kind or a newer version.
 * - `bad-page`: an atlas page is no image, or not the pack's.
 * - `wrong-skeleton`: the character does not fit the pack.
 * - `not-found`: nothing has that name.
 * - `unsupported`: this browser cannot run the player or draw the pages, or has no memory left.
 * - `misuse`: a value that the call does not take, or something used after `dispose`.
 */
export type ErrorCode =
    "download" | "bad-pack" | "bad-page" | "wrong-skeleton" | "not-found" | "unsupported" | "misuse";

/** All that this package throws. The message names the file and the cause. */
export class PosepressError extends Error {
    override readonly name = "PosepressError";

    constructor(
        readonly code: ErrorCode,
        message: string,
        options?: ErrorOptions,
    ) {
        super(message, options);
    }
}

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}

/** The first few of some names, for a message. */
export function listed(names: readonly string[]): string {
    const shown = names.slice(0, 6).map((name) => `'${name}'`);
    return shown.join(", ") + (names.length > shown.length ? ` and ${names.length - shown.length} more` : "");
}

export function checkFinite(value: number, what: string): number {
    if (!Number.isFinite(value)) throw new PosepressError("misuse", `${what} must be a finite number, not ${value}`);
    return value;
}

export function checkNotNegative(value: number, what: string): number {
    if (checkFinite(value, what) < 0) throw new PosepressError("misuse", `${what} must be 0 or more, not ${value}`);
    return value;
}

/** For the players that cannot run backwards. */
export function forwardStepSeconds(deltaSeconds: number, timeScale: number): number {
    return checkNotNegative(checkFinite(deltaSeconds, "A time step") * timeScale, "A time step times timeScale");
}

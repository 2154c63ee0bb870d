import { type Opened, Opener, messageOf } from "./opening.js";
import { Shuffler, type Stage, counted } from "./stage.js";

const samples: Record<string, [pack: string, character?: string]> = {
    Mannequin: ["samples/mannequin.ppk", "samples/mannequin.glb"],
    Tentacle: ["samples/tentacle.ppk", "samples/tentacle.glb"],
    Sprites: ["samples/knight/sprites.ppk"],
    "2D rig": ["samples/windup.ppk"],
};
const crowdSizes = [1, 25, 200, 1000];

function element(id: string): HTMLElement {
    const found = document.getElementById(id);
    if (!found) throw new Error(`The page has no #${id}`);
    return found;
}

const [fade, speed, filter, picker, shuffle] = ["fade", "speed", "filter", "files", "shuffle"].map(
    (id) => element(id) as HTMLInputElement,
);
const shuffler = new Shuffler();
let stage: Stage | undefined;
let crowdSize = 1;
let clipButtons = new Map<string, HTMLButtonElement>();

function createButton(text: string, onClick: (button: HTMLButtonElement) => void): HTMLButtonElement {
    const button = document.createElement("button");
    button.textContent = text;
    button.addEventListener("click", () => onClick(button));
    return button;
}

function press(group: string, chosen: Element | undefined): void {
    for (const button of element(group).children) button.ariaPressed = String(button === chosen);
}

function notify(text: string, isError = false): void {
    element("noticeText").textContent = text;
    element("notice").classList.toggle("error", isError);
    element("notice").hidden = text === "";
}

function listClips(shown: Stage): void {
    clipButtons = new Map(
        shown.clips.map(({ name, durationSeconds, isAdditive }) => {
            const button = createButton("", () => {
                if (!isAdditive) shuffle.checked = false;
                shown.play(name, fade.valueAsNumber);
            });
            const [label, length] = [document.createElement("span"), document.createElement("small")];
            label.textContent = name;
            length.textContent = `${isAdditive ? "additive · " : ""}${durationSeconds.toFixed(2)} s`;
            button.append(label, length);
            return [name, button];
        }),
    );
    element("clips").replaceChildren(...clipButtons.values());
    element("clipCount").textContent = String(shown.clips.length);
    filter.value = "";
    filter.hidden = shown.clips.length < 10;
}

function show({ stage: next, pack, title }: Opened): void {
    stage?.dispose();
    stage = next;
    element("stage").replaceChildren(next.canvas);
    element("title").textContent = title;
    element("facts").textContent = [
        counted(next.clips.length, "clip"),
        ...next.facts,
        `${(pack.byteCount / 1000).toFixed(1)} kB`,
    ].join(" · ");
    element("help").textContent = next.help;
    element("event").textContent = "";
    fade.disabled = pack.kind === "sprites";
    showSliders();
    listClips(next);
    const whole = next.clips.filter((clip) => !clip.isAdditive);
    const first = whole.find(({ name }) => /^(walk|idle)$/i.test(name)) ?? whole.at(0);
    if (first) {
        next.play(first.name, 0);
        clipButtons.get(first.name)?.scrollIntoView({ block: "nearest" });
    }
    setCrowd(0);
}

function setCrowd(choice: number): void {
    crowdSize = crowdSizes[choice];
    stage?.setCrowd(crowdSize);
    shuffle.checked = crowdSize > 1;
    press("crowd", element("crowd").children[choice]);
    element("times").hidden = true;
    timing = undefined;
}

let queue = Promise.resolve();

/** One at a time, so that the last to be asked for is what stays. */
function open(load: () => Promise<Opened | string>, sampleButton?: Element): void {
    queue = queue.then(async () => {
        try {
            const opened = await load();
            notify(typeof opened === "string" ? opened : "");
            if (typeof opened === "string") return;
            show(opened);
            press("samples", sampleButton);
        } catch (error) {
            notify(messageOf(error), true);
        }
    });
}

const opener = new Opener((name) => {
    element("event").textContent = `Event: ${name}`;
    for (const earlier of element("event").getAnimations()) earlier.cancel();
    element("event").animate({ opacity: [1, 1, 0] }, { duration: 1200, fill: "forwards" });
});

function openFiles(list: FileList | null | undefined): void {
    const files = [...(list ?? [])];
    if (files.length > 0) open(() => opener.openFiles(files));
}

/** Sums since the times were last shown. */
let timing: { startMs: number; animateMs: number; frameCount: number } | undefined;
let lastMs = performance.now();

function showTimes(nowMs: number, animateMs: number): void {
    if (timing) {
        timing.animateMs += animateMs;
        const frameMs = (nowMs - timing.startMs) / ++timing.frameCount;
        if (nowMs - timing.startMs < 500) return;
        element("animateTime").textContent = `${(timing.animateMs / timing.frameCount).toFixed(2)} ms`;
        element("frameTime").textContent = `${frameMs.toFixed(1)} ms`;
        element("times").hidden = false;
    }
    timing = { startMs: nowMs, animateMs: 0, frameCount: 0 };
}

function shuffleClips(shown: Stage, deltaSeconds: number): void {
    const whole = shown.clips.filter((clip) => !clip.isAdditive);
    if (whole.length > 0)
        shuffler.advance(deltaSeconds, crowdSize, (figure, choice) =>
            shown.playOn(figure, whole[choice % whole.length].name, fade.valueAsNumber),
        );
}

function tick(): void {
    requestAnimationFrame(tick);
    const nowMs = performance.now();
    // A tab that has been hidden carries on from where it was.
    const deltaSeconds = Math.min((nowMs - lastMs) / 1000, 0.25);
    lastMs = nowMs;
    if (!stage) return;
    if (shuffle.checked) shuffleClips(stage, deltaSeconds * speed.valueAsNumber);
    stage.animate(deltaSeconds * speed.valueAsNumber);
    showTimes(nowMs, performance.now() - nowMs);
    stage.draw();
    const weights = stage.weights();
    for (const [name, button] of clipButtons) {
        const weight = (weights.get(name) ?? 0) / crowdSize;
        button.style.setProperty("--weight", `${Math.round(100 * weight)}%`);
        button.ariaPressed = String(weight > 0.5);
    }
}

function showSliders(): void {
    element("fadeValue").textContent = fade.disabled ? "not for sprites" : `${fade.valueAsNumber.toFixed(2)} s`;
    element("speedValue").textContent = speed.valueAsNumber === 0 ? "paused" : `${speed.valueAsNumber.toFixed(2)}×`;
}

const sampleButtons = Object.entries(samples).map(([name, urls]) =>
    createButton(name, (button) => open(() => opener.openSample(...urls), button)),
);
element("samples").append(...sampleButtons);
element("crowd").append(
    ...crowdSizes.map((size, choice) => createButton(size === 1 ? "Off" : String(size), () => setCrowd(choice))),
);
element("controls").addEventListener("input", showSliders);
element("dismiss").addEventListener("click", () => notify(""));
element("open").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
    openFiles(picker.files);
    picker.value = "";
});
filter.addEventListener("input", () => {
    for (const [name, button] of clipButtons) button.hidden = !name.toLowerCase().includes(filter.value.toLowerCase());
});
addEventListener("dragover", (event) => {
    event.preventDefault();
    element("dropTarget").hidden = false;
});
addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) element("dropTarget").hidden = true;
});
addEventListener("drop", (event) => {
    event.preventDefault();
    element("dropTarget").hidden = true;
    openFiles(event.dataTransfer?.files);
});

showSliders();
sampleButtons[0].click();
tick();

using System.Collections.Generic;
using System.IO;
using System.Linq;
using static Posepress.Tests.Expect;

namespace Posepress.Tests {

sealed class SpritesTest {
    readonly Sprites sprites = Pack.FromFile(Fixtures.SpritesPath).OpenSprites();

    public void TheReleasedPackGivesItsValues() {
        var lines = new List<string> { $"alpha {(int)sprites.Alpha} gutter {sprites.GutterPixels}" };
        lines.AddRange(sprites.Pages.Select(page => $"{page.FileName} {page.Width} {page.Height}"));
        var erase = new SpriteQuad[sprites.MaxQuadCount];
        var draw = new SpriteQuad[sprites.MaxQuadCount];
        SpritePose shown = SpritePose.Nothing;
        foreach (SpriteFrame frame in sprites.Frames) {
            var next = new SpritePose(sprites.Frames.Find(frame.Name));
            sprites.GetChanges(shown, next, erase, draw, out int eraseCount, out int drawCount);
            lines.Add($"{frame.Name} {frame.Width} {frame.Height} pivot {frame.PivotX} {frame.PivotY} " +
                      $"{frame.DurationSeconds:G6} s, erase {eraseCount} draw {drawCount}");
            foreach (SpriteQuad quad in QuadsOf(next)) {
                double[] edges = { quad.Left,  quad.Top,  quad.Right,  quad.Bottom,
                                   quad.ULeft, quad.VTop, quad.URight, quad.VBottom };
                lines.Add($"  page {quad.Page} " + string.Join(" ", edges.Select(edge => edge.ToString("G6"))));
            }
            shown = next;
        }
        foreach (SpriteAnimation animation in sprites.Animations) {
            int index = sprites.Animations.Find(animation.Name);
            var frames = Enumerable.Range(-1, 13).Select(tenth => sprites.FrameAt(index, tenth / 10.0, Playback.Loop));
            lines.Add($"{animation.Name} direction {(int)animation.Direction} repeat {animation.RepeatCount} " +
                      $"{animation.DurationSeconds:G6} s: " + string.Join(" ", frames));
        }
        Same(lines, File.ReadAllLines(Path.ChangeExtension(Fixtures.SpritesPath, "txt")));
    }

    public void StepsLeadToFrames() {
        for (double seconds = 0; seconds < 1; seconds += 0.07)
            Equal(sprites.FrameOfStep(0, sprites.StepAt(0, seconds, Playback.Loop)),
                  sprites.FrameAt(0, seconds, Playback.Loop));
        Equal(sprites.StepAt(0, 9, Playback.Clamp), sprites.Animations[0].StepCount - 1);
    }

    public void FlipsAboutThePivot() {
        SpriteQuad plain = QuadsOf(new SpritePose(0))[0];
        SpriteQuad flipped = QuadsOf(new SpritePose(0, SpriteFlip.X)).First(quad => quad.Chunk == plain.Chunk);
        Equal((flipped.Left, flipped.ULeft, flipped.Top), (-plain.Right, plain.URight, plain.Top));
        SpriteChunk chunk = sprites.Chunks[plain.Chunk];
        Equal((chunk.Page, chunk.X, chunk.Y, chunk.Width, chunk.Height), (0, 1, 31, 27, 24));
    }

    SpriteQuad[] QuadsOf(SpritePose pose) {
        var quads = new SpriteQuad[sprites.Frames[pose.Frame].QuadCount];
        Equal(sprites.GetQuads(pose, quads), quads.Length);
        return quads;
    }
}

}

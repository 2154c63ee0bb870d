using System;
using System.Runtime.InteropServices;

namespace Posepress {

using Interop;

/// <summary>Sprite frames as lists of textured rectangles. Any number of threads may use it.</summary>
public sealed unsafe class Sprites : NativeObject {
    readonly SpritesInfo info;

    internal Sprites(Pack pack) : base($"{pack}, sprites", Api.ppk_sprites_close, pack) {
        CheckOpened(Api.ppk_sprites_open(Handle, pack.Handle));
        Check(Api.ppk_sprites_get_info(Handle, out info));
        Pages = new Items<SpritePage>(this, "page", info.page_count, ReadPage);
        Chunks = new Items<SpriteChunk>(this, "chunk", info.chunk_count, ReadChunk);
        Frames = new NamedItems<SpriteFrame>(this, "frame", info.frame_count, ReadFrame, frame => frame.Name);
        Animations =
            new NamedItems<SpriteAnimation>(this, "animation", info.animation_count, ReadAnimation, each => each.Name);
    }

    /// <summary>How the pages hold colour.</summary>
    public SpriteAlpha Alpha => info.alpha;
    /// <summary>Of true neighbours around each chunk. Bilinear filtering needs one.</summary>
    public int GutterPixels => info.gutter_pixels;
    /// <summary>Room enough for any list of quads.</summary>
    public int MaxQuadCount => info.max_quad_count;
    public Items<SpritePage> Pages { get; }
    public Items<SpriteChunk> Chunks { get; }
    public NamedItems<SpriteFrame> Frames { get; }
    public NamedItems<SpriteAnimation> Animations { get; }

    public int FrameAt(int animation, double seconds, Playback playback) {
        Check(Api.ppk_sprites_frame_at(Handle, animation, seconds, playback, out int frame));
        return frame;
    }

    public int StepAt(int animation, double seconds, Playback playback) {
        Check(Api.ppk_sprites_step_at(Handle, animation, seconds, playback, out int step));
        return step;
    }

    public int FrameOfStep(int animation, int step) {
        Check(Api.ppk_sprites_frame_of_step(Handle, animation, step, out int frame));
        return frame;
    }

    /// <returns>How many it wrote.</returns>
    public int GetQuads(SpritePose pose, Span<SpriteQuad> quads) {
        fixed (SpriteQuad* start = &MemoryMarshal.GetReference(quads)) {
            Status status = Api.ppk_sprites_get_quads(Handle, &pose, start, quads.Length, out int count);
            if (status == Status.TooSmall)
                RequireRoom(quads.Length, count, nameof(quads));
            Check(status);
            return count;
        }
    }

    /// <summary>
    /// Turns one pose into another, for a game that keeps what it has drawn: clear the rectangles in erase, then draw
    /// those in draw. Each list needs room for the longer of the two.
    /// </summary>
    public void GetChanges(SpritePose shown, SpritePose next, Span<SpriteQuad> erase, Span<SpriteQuad> draw,
                           out int eraseCount, out int drawCount) {
        int room = Math.Min(erase.Length, draw.Length);
        fixed (SpriteQuad* toErase = &MemoryMarshal.GetReference(erase), toDraw = &MemoryMarshal.GetReference(draw)) {
            Status status = Api.ppk_sprites_get_changes(Handle, &shown, &next, toErase, toDraw, room, out eraseCount,
                                                        out drawCount);
            if (status == Status.TooSmall)
                RequireRoom(room, Math.Max(eraseCount, drawCount), "the shorter of erase and draw");
            Check(status);
        }
    }

    SpritePage ReadPage(int index) {
        Check(Api.ppk_sprites_get_page(Handle, index, out Interop.SpritePage page));
        return new SpritePage(Decode(page.file_name), page);
    }

    SpriteChunk ReadChunk(int index) {
        Check(Api.ppk_sprites_get_chunk(Handle, index, out SpriteChunk chunk));
        return chunk;
    }

    SpriteFrame ReadFrame(int index) {
        Check(Api.ppk_sprites_get_frame(Handle, index, out Interop.SpriteFrame frame));
        return new SpriteFrame(Decode(frame.name), frame);
    }

    SpriteAnimation ReadAnimation(int index) {
        Check(Api.ppk_sprites_get_animation(Handle, index, out Interop.SpriteAnimation animation));
        return new SpriteAnimation(Decode(animation.name), animation);
    }
}

}

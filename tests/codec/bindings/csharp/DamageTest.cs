using System;
using System.IO;
using System.Linq;
using static Posepress.Tests.Expect;
using static Posepress.Tests.Fixtures;

namespace Posepress.Tests {

/// Any exception but a PosepressException fails these, and so does a crash.
sealed class DamageTest {
    readonly byte[][] packs =
        new[] { HeroPath, DatabasePath, SpritesPath, RigPath }.Select(File.ReadAllBytes).ToArray();

    public void EveryTruncationIsRefused() {
        foreach (byte[] bytes in packs) {
            for (int size = 0; size < bytes.Length; ++size)
                Throws<PosepressException>(() => Pack.FromBytes(new ReadOnlySpan<byte>(bytes, 0, size)));
        }
    }

    public void DamageIsNamed() {
        foreach (byte[] bytes in packs) {
            bytes[bytes.Length - 40] ^= 1;
            Refuses(Status.ChecksumMismatch, "the pack is damaged", () => Play(bytes));
        }
    }

    public void EachByteDamagedWithRightChecksumsIsPlayedOrRefused() {
        var random = new Random(1);
        foreach (byte[] intact in packs) {
            int refusedCount = 0;
            for (int place = 0; place < intact.Length; ++place) {
                var bytes = (byte[])intact.Clone();
                bytes[place] ^= (byte)random.Next(1, 256);
                MendChecksums(bytes, intact);
                try {
                    Play(bytes);
                } catch (PosepressException) {
                    ++refusedCount;
                }
            }
            That(refusedCount > 50 && intact.Length - refusedCount > 50, $"some of both; {refusedCount} were refused");
        }
    }

    static void Play(byte[] bytes) {
        using (Pack pack = Pack.FromBytes(bytes)) {
            if (pack.Content == PackContent.Sprites)
                PlaySprites(pack.OpenSprites());
            else if (pack.Content == PackContent.Rig)
                PlayRig(pack.OpenRig());
            else if (pack.Content == PackContent.Database)
                PlayMotions(pack, pack.OpenDatabase());
            else
                PlayClips(pack);
        }
    }

    static void PlayClips(Pack pack) {
        var workspace = new Workspace(pack.Bones.Count, pack.Morphs.Count, 1);
        var character =
            new Character { Pack = pack, World = new Matrix[pack.Bones.Count], Weights = new float[pack.Morphs.Count] };
        for (int index = 0; index < pack.ClipNames.Count; ++index) {
            Clip clip = pack.OpenClip(index);
            character.Layers = new[] { new Layer(clip, clip.Locate(0.7, Playback.Loop)) };
            workspace.PoseCharacters(new[] { character });
            clip.RootMotionBetween(-1, 5, Playback.Loop);
            foreach (ClipEvent passed in clip.EventsBetween(0, clip.DurationSeconds, Playback.Clamp))
                That(clip.Events.Contains(passed), "one of its events");
        }
    }

    static void PlayMotions(Pack pack, MotionDatabase database) {
        MotionCache cache = database.CreateCache();
        for (int index = 0; index < database.MotionNames.Count; ++index)
            WorldOf(pack, PoseAt(database.OpenMotion(index), cache, 0.7));
    }

    static void PlaySprites(Sprites sprites) {
        var quads = new SpriteQuad[sprites.MaxQuadCount];
        for (int index = 0; index < sprites.Animations.Count; ++index)
            sprites.GetQuads(new SpritePose(sprites.FrameAt(index, 0.3, Playback.Loop)), quads);
    }

    static void PlayRig(Rig rig) {
        RigPose pose = rig.CreatePose();
        for (int index = 0; index < rig.Animations.Count; ++index) {
            rig.SamplePose(index, rig.Locate(index, 0.3, Playback.Loop), pose);
            That(pose.Solve().Images.All(image => image < rig.Images.Count), "images of the rig");
        }
    }

    /// By docs/pack-format.md, with the parts where the intact pack has them.
    static void MendChecksums(byte[] bytes, byte[] intact) {
        const int directory = 20;
        int names = directory + 16 * BitConverter.ToInt32(intact, 16);
        int data = names + BitConverter.ToInt32(intact, names - 12);
        for (int entry = directory, start = data; entry < names; entry += 16) {
            int end = data + BitConverter.ToInt32(intact, entry + 8);
            StoreChecksum(bytes, entry + 12, start, end);
            start = end;
        }
        StoreChecksum(bytes, 8, 12, data);
    }

    static void StoreChecksum(byte[] bytes, int place, int start, int end) {
        uint sum = uint.MaxValue;
        for (int index = start; index < end; ++index) {
            sum ^= bytes[index];
            for (int bit = 0; bit < 8; ++bit)
                sum = (sum >> 1) ^ ((sum & 1) * 0xEDB88320);
        }
        BitConverter.GetBytes(~sum).CopyTo(bytes, place);
    }
}

}

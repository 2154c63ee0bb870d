using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;
using static Posepress.Tests.Expect;
using static Posepress.Tests.Fixtures;

namespace Posepress.Tests {

/// CTest has glibc overwrite what is freed, so a use after free gives an error or another pose.
sealed class LifetimeTest : WithHero {
    public void EveryOrderOfDisposeLeavesTheRestWorking() {
        MotionDatabase reference = Pack.FromFile(DatabasePath).OpenDatabase();
        float[] wanted = Floats(PoseAt(reference.OpenMotion(0), reference.CreateCache(), 1));
        foreach (IEnumerable<int> order in Orders(new[] { 0, 1, 2, 3 })) {
            Pack file = Pack.FromFile(DatabasePath);
            MotionDatabase database = file.OpenDatabase();
            DatabaseMotion motion = database.OpenMotion(0);
            MotionCache cache = database.CreateCache();
            NativeObject[] objects = { file, database, motion, cache };
            var disposed = new HashSet<NativeObject>();
            foreach (int index in order) {
                objects[index].Dispose();
                objects[index].Dispose();
                disposed.Add(objects[index]);
                WorksUnless(disposed.Contains(file), () => file.OpenDatabase().Dispose());
                WorksUnless(disposed.Contains(database), () => database.OpenMotion(1).Dispose());
                WorksUnless(disposed.Contains(motion) || disposed.Contains(cache),
                            () => Same(Floats(PoseAt(motion, cache, 1)), wanted));
            }
        }
    }

    public void DisposedObjectsThrowAndKeepTheirNames() {
        RigPose pose = Pack.FromFile(RigPath).OpenRig().CreatePose();
        RigFrame frame = pose.Solve();
        float[] bones = Floats(frame.Bones);
        PassedEvents events = walk.EventsBetween(0, 1, Playback.Loop);
        Layer[] layers = { LayerAt(wave, 0), LayerAt(walk, 0) };
        pose.Dispose();
        walk.Dispose();
        That(Throws<ObjectDisposedException>(() => workspace.Blend(pack, layers, local)).Message.Contains("walk"),
             "its name");
        Throws<ObjectDisposedException>(() => events.MoveNext());
        Throws<ObjectDisposedException>(() => pose.SetImage(0, 0));
        workspace.Dispose();
        Throws<ObjectDisposedException>(() => workspace.PoseCharacters(new[] { CharacterOf() }));
        pack.Dispose();
        wave.Dispose();
        Same(Floats(frame.Bones), bones);
        Equal((pack.Bones[10].Name, walk.Events[0].Name), ("grip", "left"));
    }

    public void ChildrenOutliveCollectedParents() {
        Clip clip = null;
        RigPose pose = null;
        Sprites sprites = null;
        var parents = new List<WeakReference>();
        OnAThreadThatEnds(() => {
            Pack[] packs = { Pack.FromFile(HeroPath), Pack.FromFile(SpritesPath) };
            Rig rig = Pack.FromFile(RigPath).OpenRig();
            clip = packs[0].OpenClip("walk");
            sprites = packs[1].OpenSprites();
            pose = rig.CreatePose();
            parents.AddRange(packs.Append<object>(rig).Select(parent => new WeakReference(parent, true)));
        });
        Collect();
        That(parents.All(parent => !parent.IsAlive), "that the parents were collected");
        Same(Floats(PoseAt(clip, 0.5)), Floats(local));
        Same(Floats(pose.Solve().Bones), Floats(Pack.FromFile(RigPath).OpenRig().CreatePose().Solve().Bones));
        Equal(sprites.GetQuads(new SpritePose(0), new SpriteQuad[9]), 5);
    }

    public void AFinalizerOfTheGameMayStillCall() {
        OnAThreadThatEnds(() => {
            for (int round = 0; round < 100; ++round)
                new Straggler(Pack.FromFile(HeroPath).OpenClip("walk"), Floats(local));
        });
        Collect();
        Equal(Straggler.SoundCount, 100);
    }

    public void DisposeGivesMemoryBackAtOnce() { ExpectMemoryBack(objects => objects.ForEach(each => each.Dispose())); }

    public void CollectionGivesMemoryBack() {
        ExpectMemoryBack(objects => {
            objects.Clear();
            Collect();
        });
    }

    public void DisposedChildrenDoNotKeepTheirParents() {
        ExpectMemoryBack(objects => {
            objects.RemoveAll(each => each is Pack || each is Rig);
            objects.ForEach(each => each.Dispose());
            Collect();
        });
    }

    public void AnotherThreadMayDisposeAtAnyMoment() {
        float[] wanted = Floats(world);
        for (int round = 0; round < 200; ++round) {
            Pack file = Pack.FromFile(HeroPath);
            Clip clip = file.OpenClip("walk");
            var own = new Workspace(BoneCount, MorphCount, 200);
            // So many layers that most of the time is spent in C.
            Layer[] layers = Enumerable.Repeat(LayerAt(clip, 0.5), 200).ToArray();
            var hasStarted = new ManualResetEventSlim();
            Task player = Task.Run(() => Throws<ObjectDisposedException>(() => {
                                       for (;; hasStarted.Set()) {
                                           own.Blend(file, layers, local);
                                           Near(Floats(WorldOf(file, local)), wanted, 1e-4);
                                       }
                                   }));
            while (!hasStarted.Wait(10) && !player.IsCompleted) {
            }
            Thread.SpinWait(20 * round);
            foreach (NativeObject each in new NativeObject[] { clip, file, own })
                each.Dispose();
            player.Wait();
        }
    }

    public void ArraysStayInPlaceWhileAnotherThreadCollects() {
        float[] wanted = Floats(local);
        var large = new Workspace(BoneCount, MorphCount, 200);
        Task collector = Task.Run(() => {
            for (int round = 0; round < 200; ++round) {
                GC.Collect(0);
                Thread.Sleep(1);
            }
        });
        do {
            Layer[] layers = Enumerable.Range(0, 200)
                                 .Select(
                                     _ => new Layer((BoneTransform[])local.Clone()))
                                 .ToArray();
            var result = new BoneTransform[BoneCount];
            large.Blend(pack, layers, result);
            Near(Floats(result), wanted, 1e-4);
        } while (!collector.IsCompleted);
    }

    public void TwoThreadsCannotShareAWorkspace() {
        var shared = new Workspace(BoneCount, MorphCount, 1000);
        Layer[] layers = Enumerable.Repeat(LayerAt(walk, 0.5), 1000).ToArray();
        int refusedCount = 0;
        DateTime end = DateTime.UtcNow.AddSeconds(30);
        Action play = () => {
            var result = new BoneTransform[BoneCount];
            while (Volatile.Read(ref refusedCount) < 20 && DateTime.UtcNow < end) {
                try {
                    shared.Blend(pack, layers, result);
                    Near(Floats(result), Floats(local), 1e-4);
                } catch (InvalidOperationException) {
                    Interlocked.Increment(ref refusedCount);
                }
            }
        };
        Task.WaitAll(Task.Run(play), Task.Run(play));
        That(refusedCount >= 20, "refusals");
    }

    /// The objects are first used in ways that hold them, and in calls that fail half way.
    void ExpectMemoryBack(Action<List<NativeObject>> letGo) {
        const int roundCount = 1000;
        var objects = new List<NativeObject>();
        Collect();
        long before = NativeBytes();
        OnAThreadThatEnds(() => {
            for (int round = 0; round < roundCount; ++round) {
                Pack file = Pack.FromFile(HeroPath);
                Clip clip = file.OpenClip(0);
                Rig rig = Pack.FromFile(RigPath).OpenRig();
                RigPose pose = rig.CreatePose();
                workspace.PoseCharacters(new[] { new Character { Pack = file, Layers = new[] { LayerAt(clip, 0) } } });
                Layer[] faulty = { LayerAt(clip, 0), new Layer { Weight = 1 } };
                Throws<PosepressException>(() => workspace.Blend(file, faulty, local));
                Throws<PosepressException>(() => file.OpenSprites());
                Throws<PosepressException>(() => pose.GetValue(BoneValue.Angle, -1));
                objects.AddRange(new NativeObject[] { file, clip, rig, pose });
            }
        });
        Collect();
        long held = NativeBytes() - before;
        letGo(objects);
        long left = NativeBytes() - before;
        // Mono has the same heap, so the bound is half of the smallest leak: one handle in each round.
        That(held > roundCount * 5000 && left < roundCount * 256, $"no leak; {left} of {held} bytes are left");
        GC.KeepAlive(objects);
    }

    static void WorksUnless(bool isDisposed, Action action) {
        if (isDisposed)
            Throws<ObjectDisposedException>(action);
        else
            action();
    }

    static IEnumerable<IEnumerable<int>> Orders(int[] items) {
        if (items.Length == 1)
            return new[] { items };
        return items.SelectMany(
            first => Orders(items.Where(item => item != first).ToArray()).Select(rest => rest.Prepend(first)));
    }

    /// Mono takes any word on a stack for a reference.
    static void OnAThreadThatEnds(Action action) {
        Exception failure = null;
        var thread = new Thread(() => {
            try {
                action();
    }
    catch (Exception thrown) {
        failure = thrown;
    }
});
thread.Start();
thread.Join();
That(failure == null, $"no {failure}");
}

static void Collect() {
    for (int round = 0; round < 3; ++round) {
        // Time for a joined thread to let go of its stack.
        Thread.Sleep(20);
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }
}

static long NativeBytes() => mallinfo2().InUseBytes;

[DllImport("libc.so.6")]
static extern HeapFigures mallinfo2();

[StructLayout(LayoutKind.Sequential)]
struct HeapFigures {
    public long Arena, Ordblks, Smblks, Hblks, Hblkhd, Usmblks, Fsmblks, InUseBytes, Fordblks, Keepcost;
}

/// It is collected together with its clip, whose handle may be finalized before or after it.
sealed class Straggler {
    public static int SoundCount;
    readonly Clip clip;
    readonly float[] wanted;

    public Straggler(Clip clip, float[] wanted) {
        this.clip = clip;
        this.wanted = wanted;
    }

    ~Straggler() {
        try {
            SoundCount += Floats(PoseAt(clip, 0.5)).SequenceEqual(wanted) ? 1 : 0;
        } catch (ObjectDisposedException) {
            ++SoundCount;
        }
        clip.Dispose();
    }
}
}
}

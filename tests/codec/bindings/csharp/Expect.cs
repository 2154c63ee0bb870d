using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Posepress.Tests {

static class Expect {
    public static void That(bool holds, string what) {
        if (!holds)
            throw new Exception($"Expected: {what}");
    }

    public static void Equal<T>(T found, T wanted) {
        That(EqualityComparer<T>.Default.Equals(found, wanted), $"{wanted}, found {found}");
    }

    public static void Same<T>(IEnumerable<T> found, IEnumerable<T> wanted) {
        That(found.SequenceEqual(wanted), $"{string.Join(" ", wanted)}, found {string.Join(" ", found)}");
    }

    public static void Near(double found, double wanted, double margin) {
        That(Math.Abs(found - wanted) <= margin, $"{wanted} within {margin}, found {found}");
    }

    public static void Near(IList<float> found, IList<float> wanted, double margin = 1e-5) {
        Equal(found.Count, wanted.Count);
        for (int index = 0; index < found.Count; ++index)
            Near(found[index], wanted[index], margin);
    }

    public static T Throws<T>(Action action)
        where T : Exception {
        try {
            action();
        } catch (T thrown) {
            return thrown;
        }
        throw new Exception($"Expected: {typeof(T).Name}");
    }

    public static void Refuses(Status status, string words, Action action) {
        PosepressException thrown = Throws<PosepressException>(action);
        That(thrown.Status == status && thrown.Message.Contains(words),
             $"{status} with \"{words}\", found {thrown.Status} with \"{thrown.Message}\"");
    }

    public static float[] Floats<T>(params T[] values)
        where T : struct { return MemoryMarshal.Cast<T, float>(new Span<T>(values)).ToArray(); }
}

}

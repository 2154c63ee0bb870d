using System;
using System.Collections;
using System.Collections.Generic;

namespace Posepress {

/// <summary>A list that is read once, on opening. Neither indexing nor foreach allocates.</summary>
public class Items<T> : IReadOnlyList<T> {
    readonly List<T> items;

    internal Items(NativeObject owner, string kind, int count, Func<int, T> read) {
        Owner = owner.ToString();
        Kind = kind;
        items = new List<T>(count);
        for (int index = 0; index < count; ++index)
            items.Add(read(index));
    }

    public int Count => items.Count;
    internal string Owner { get; }
    internal string Kind { get; }

    public T this[int index] {
        get {
            if (index < 0 || index >= Count)
                throw PosepressException.BadIndex(Owner, index, Count, Kind);
            return items[index];
        }
    }

    public List<T>.Enumerator GetEnumerator() => items.GetEnumerator();
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

/// <summary>Items that can be found by their exact name. Of several with one name, the first is found.</summary>
public sealed class NamedItems<T> : Items<T> {
    readonly Dictionary<string, int> indices = new Dictionary<string, int>();

    internal NamedItems(NativeObject owner, string kind, int count, Func<int, T> read, Func<T, string> nameOf)
        : base(owner, kind, count, read) {
        for (int index = count - 1; index >= 0; --index)
            indices[nameOf(this[index])] = index;
    }

    public bool TryFind(string name, out int index) {
        return indices.TryGetValue(NativeObject.NotNull(name, nameof(name)), out index);
    }

    /// <summary>The index. It throws if nothing has that name.</summary>
    public int Find(string name) {
        if (!TryFind(name, out int index))
            throw new PosepressException(Status.NotFound, Owner, $"there is no {Kind} named \"{name}\"");
        return index;
    }
}

}

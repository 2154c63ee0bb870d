// Plays the code of docs/runtime/csharp.md, compiled with the binding's source as a game would. Argument: hero.ppk
using System;
using System.IO;

// A game's own names must not capture the binding's.
class Api {}
class Event {}
class Layer {}
class Skin {}
class Text {}

static class Game {
    static void Main(string[] arguments) {
        using (var hero = new Hero(File.ReadAllBytes(arguments[0]))) {
            for (int tick = 0; tick < 240; ++tick)
                hero.Tick(1.0 / 60, Console.WriteLine);
            Console.WriteLine(FormattableString.Invariant($"moved {hero.Place.Position.Z:F2} m"));
        }
    }
}

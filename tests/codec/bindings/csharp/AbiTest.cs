using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using static Posepress.Tests.Expect;

namespace Posepress.Tests {

/// Holds the binding's structs, constants and functions against the C headers, with the C compiler as the judge.
sealed class AbiTest {
    static readonly Assembly binding = typeof(Pack).Assembly;
    static readonly Type api = binding.GetType("Posepress.Interop.Api");
    static readonly Type[] structs = binding.GetTypes().Where(IsTwin).ToArray();

    /// How the C constants of each enum start.
    static readonly Dictionary<string, string> prefixes = new Dictionary<string, string> {
        { "Status", "" },
        { "Playback", "" },
        { "PackContent", "CONTENT_" },
        { "AdditiveBase", "BASE_" },
        { "LayerMode", "LAYER_" },
        { "LimbFlags", "LIMB_" },
        { "AimFlags", "AIM_" },
        { "SkippedSteps", "SKIP_" },
        { "SpriteAlpha", "ALPHA_" },
        { "SpriteDirection", "" },
        { "SpriteFlip", "FLIP_" },
        { "SlotBlend", "SLOT_" },
        { "MarkerKind", "MARKER_" },
        { "BoneValue", "BONE_" },
        { "RigEventKind", "EVENT_" },
    };

    readonly string folder = $"{Fixtures.Root}/codec/bindings/c/include";
    readonly string headers;

    public AbiTest() {
        string text = string.Concat(Directory.GetFiles($"{folder}/posepress-c").Select(File.ReadAllText));
        headers = Regex.Replace(text, "//.*", "");
    }

    public void StructsLieAsInC() {
        var claims = new List<string>();
        foreach (Type type in structs) {
            string name = NameInC(type);
            claims.Add($"sizeof({name}) == {Marshal.SizeOf(type)}");
            // Only a type that lies in managed memory as it does in C can be pinned.
            GCHandle.Alloc(Array.CreateInstance(type, 1), GCHandleType.Pinned).Free();
            foreach (FieldInfo field in type.GetFields()) {
                string member = MemberInC(field);
                string value = $"(({name}*)0)->{member}";
                claims.Add($"offsetof({name}, {member}) == {Marshal.OffsetOf(type, field.Name)}");
                claims.Add($"sizeof({value}) == {SizeOf(field.FieldType)}");
                if (field.FieldType != typeof(IntPtr))
                    claims.Add($"_Generic({value}, {string.Join(": 1, ", TypesInC(field.FieldType))}: 1, default: 0)");
            }
        }
        string[] handles = Declared(@"opaque\[PPK_HANDLE_WORDS\];\s*\} (\w+);");
        claims.AddRange(handles.Select(handle => $"sizeof({handle}) == 8 * {Constant("HandleWords")}"));
        Equal(Compile(claims), "");
        Same(Declared(@"\} (ppk_\w+);").Except(handles).Except(structs.Select(NameInC)), new[] { "ppk_allocator" });
    }

    public void ConstantsAreThoseOfC() {
        var values = new Dictionary<string, object>();
        foreach (Type type in binding.GetTypes().Where(type => type.IsEnum)) {
            foreach (object value in Enum.GetValues(type))
                values.Add($"PPK_{prefixes[type.Name]}{Snake(value.ToString()).ToUpperInvariant()}", (int)value);
        }
        values.Remove("PPK_SKIP_NONE");
        Same(values.Keys.OrderBy(name => name), Declared(@"(PPK_\w+) = \d"));
        foreach (string name in new[] { "AbiMajor", "HandleWords", "NoImage" })
            values.Add($"PPK_{Snake(name).ToUpperInvariant()}", Constant(name));
        values.Add("(int)PPK_NONE", -1);
        Equal(Compile(values.Select(pair => $"{pair.Key} == {pair.Value}")
                          .Append($"PPK_ABI_MINOR >= {Constant("AbiMinor")}")),
              "");
    }

    public void FunctionsTakeWhatCDeclares() {
        MethodInfo[] functions = api.GetMethods(BindingFlags.Public | BindingFlags.Static);
        foreach (MethodInfo function in functions) {
            Marshal.Prelink(function);
            Match found = Regex.Match(headers, $@"PPK_API (.*) {function.Name}\(([^)]*)\)");
            string[] declared = found.Groups[2].Value.Split(',').Where(each => each != "void").ToArray();
            That(found.Success && Fits(function.ReturnType, found.Groups[1].Value), $"the result of {function.Name}");
            Same(function.GetParameters().Select(each => each.Name), declared.Select(each => each.Split(' ').Last()));
            foreach (ParameterInfo parameter in function.GetParameters()) {
                string type = Regex.Replace(declared[parameter.Position], @"\w+$", "").Trim();
                That(Fits(parameter.ParameterType, type), $"{type} for {parameter.Name} of {function.Name}");
            }
        }
        // Names are found among the strings that were read on opening, and .NET reads the files.
        var unbound = Declared(@"PPK_API .* (ppk_\w+)\(").Except(functions.Select(function => function.Name));
        Same(unbound.Where(name => !name.Contains("_find_")), new[] { "ppk_pack_open", "ppk_pack_open_file" });
    }

    public void AFalseClaimIsNoticed() {
        That(Compile(new[] { "sizeof(ppk_vec3) == 16" }).Contains("ppk_vec3"), "an error");
    }

    static bool IsTwin(Type type) {
        bool hasFields = type.IsValueType && !type.IsEnum && !type.IsNested && type.GetFields().Length > 0;
        Type[] translated = { typeof(Layer), typeof(Character), typeof(TwoBoneIk), typeof(AimIk) };
        return hasFields && !translated.Contains(type);
    }

    static object Constant(string name) => api.GetField(name).GetRawConstantValue();

    static string Snake(string name) {
        return Regex.Replace(name, "(?<=.)[A-Z](?=[a-z])|(?<=[a-z])[A-Z]", "_$0").ToLowerInvariant();
    }

    static string NameInC(Type type) => type == typeof(BoneTransform) ? "ppk_transform" : $"ppk_{Snake(type.Name)}";
    static int SizeOf(Type type) => type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type.IsEnum ? typeof(int) : type);

    static string MemberInC(FieldInfo field) {
        string name = Snake(field.Name);
        if (field.DeclaringType == typeof(Matrix))
            return $"m[{name[1]} + 4 * {name[2]}]";
        if (field.DeclaringType != typeof(SlotColour))
            return name;
        string[] words = name.Split('_');
        return $"{words[0]}[{Array.IndexOf(new[] { "red", "green", "blue", "alpha" }, words[1])}]";
    }

    static IEnumerable<string> TypesInC(Type type) {
        if (type.HasElementType)
            return TypesInC(type.GetElementType()).SelectMany(each => new[] { $"{each}*", $"const {each}*" });
        switch (Type.GetTypeCode(type)) {
        case TypeCode.Byte:
            return new[] { "uint8_t", "char" };
        case TypeCode.Int16:
            return new[] { "int16_t" };
        case TypeCode.UInt16:
            return new[] { "uint16_t" };
        case TypeCode.Int32:
        case TypeCode.UInt32:
            return new[] { "int32_t", "uint32_t" };
        case TypeCode.Int64:
            return new[] { "uint64_t" };
        case TypeCode.Single:
            return new[] { "float" };
        case TypeCode.Double:
            return new[] { "double" };
        default:
            return new[] { NameInC(type) };
        }
    }

    bool Fits(Type type, string declared) {
        // These stand for memory that C# never reads as a struct.
        if (type == typeof(IntPtr) || typeof(SafeHandle).IsAssignableFrom(type) || type == typeof(byte*))
            return declared.EndsWith("*") && !structs.Any(each => declared.Contains($"{NameInC(each)}*"));
        foreach (Match alias in Regex.Matches(headers, @"typedef (u?int32_t) (\w+);"))
            declared = Regex.Replace(declared, $@"\b{alias.Groups[2]}\b", alias.Groups[1].Value);
        return TypesInC(type).Contains(declared);
    }

    string[] Declared(string pattern) {
        var names = Regex.Matches(headers, pattern).Cast<Match>().Select(match => match.Groups[1].Value);
        return names.OrderBy(name => name).ToArray();
    }

    /// What the compiler has against the claims.
    string Compile(IEnumerable<string> claims) {
        string path = Path.GetTempFileName();
        var lines = claims.Select(claim => $"_Static_assert({claim}, \"{claim}\");");
        File.WriteAllLines(path, lines.Prepend("#include <posepress-c/posepress.h>"));
        string compiler = Environment.GetEnvironmentVariable("CC") ?? "cc";
        var start = new ProcessStartInfo(compiler, $"-std=c11 -fsyntax-only -I\"{folder}\" -x c \"{path}\"");
        start.UseShellExecute = false;
        start.RedirectStandardError = true;
        using (Process process = Process.Start(start)) {
            string errors = process.StandardError.ReadToEnd();
            process.WaitForExit();
            File.Delete(path);
            return process.ExitCode == 0 ? "" : $"failed: {errors}";
        }
    }
}

}

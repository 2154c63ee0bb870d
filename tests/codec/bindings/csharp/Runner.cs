using System;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Posepress.Tests {

/// Runs the public methods of each class whose name ends in Test. Arguments: SOURCE_FOLDER [CLASS...]
static class Runner {
    static int Main(string[] arguments) {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        Fixtures.Root = arguments[0];
        int passedCount = 0;
        int failedCount = 0;
        foreach (Type type in typeof(Runner).Assembly.GetTypes().Where(each => each.Name.EndsWith("Test"))) {
            if (arguments.Length > 1 && !arguments.Contains(type.Name))
                continue;
            foreach (MethodInfo test in type.GetMethods().Where(method => method.DeclaringType == type)) {
                Console.WriteLine($"{type.Name}.{test.Name}");
                try {
                    test.Invoke(Activator.CreateInstance(type), null);
                    ++passedCount;
                } catch (TargetInvocationException failure) {
                    Console.WriteLine($"FAILED: {failure.InnerException}");
                    ++failedCount;
                }
            }
        }
        Console.WriteLine($"{passedCount} passed, {failedCount} failed");
        return passedCount > 0 && failedCount == 0 ? 0 : 1;
    }
}

}

#include "tests/app/cli/program_folder.h"

#include <csignal>
#include <linux/capability.h>
#include <map>
#include <sys/prctl.h>
#include <sys/resource.h>

using namespace posepress;
using namespace posepress::testing;

namespace fs = std::filesystem;

namespace {

/// Each runs in the program's process, just before it starts.
void killAtTheFirstWrite() {
    const rlimit bytes{100, 100};
    const rlimit none{0, 0};
    setrlimit(RLIMIT_FSIZE, &bytes);
    setrlimit(RLIMIT_CORE, &none);
}

void fillTheDisk() {
    killAtTheFirstWrite();
    std::signal(SIGXFSZ, SIG_IGN);
}

/// Root may write anywhere, unless it lacks the capability.
void obeyPermissions() {
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
}

} // namespace

/// Every kind of export, over an earlier one, on a disk that fails.
class ExportSafetyTest : public QObject {
    Q_OBJECT

    static std::map<std::string, std::string> contentsOf(const fs::path& folder) {
        std::map<std::string, std::string> contents;
        for (const fs::directory_entry& file : fs::directory_iterator(folder))
            contents[file.path().filename().string()] = asText(readFile(file));
        return contents;
    }

private slots:
    void theOldOutputStaysWhole_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("change");
        QTest::newRow("clips") << "compress tentacle.glb -o out/a.ppk"
                               << "--codec raw";
        QTest::newRow("database") << "database mannequin.glb -o out/a.ppk"
                                  << "--rms-mm 20";
        QTest::newRow("rig") << "compress windup_ske.json -o out/a.ppk"
                             << "--codec raw";
        QTest::newRow("sprites") << "sprites windup_tex.png --frame 64x64 --method grid -o out"
                                 << "--gutter 2";
    }

    void theOldOutputStaysWhole() {
        QFETCH(QString, before);
        QFETCH(QString, change);
        const ProgramFolder folder;
        fs::copy(SAMPLES_DIR, folder / "");
        fs::create_directory(folder / "out");
        before += " --save-settings out/a.posepress.json";
        const QString again = before + ' ' + change;
        QCOMPARE(folder.run(before).status, 0);
        const auto old = contentsOf(folder / "out");

        const Outcome full = folder.run(again, fillTheDisk);
        QCOMPARE(full.status, 1);
        VERIFY_CONTAINS(full.errors, ": cannot be written: ");
        QVERIFY(contentsOf(folder / "out") == old);

        fs::permissions(folder / "out", fs::perms::owner_write, fs::perm_options::remove);
        const Outcome readOnly = folder.run(again, obeyPermissions);
        fs::permissions(folder / "out", fs::perms::owner_write, fs::perm_options::add);
        QCOMPARE(readOnly.status, 1);
        VERIFY_CONTAINS(readOnly.errors, ": cannot be written: Permission denied");
        QVERIFY(contentsOf(folder / "out") == old);

        QCOMPARE(folder.run(again, killAtTheFirstWrite).status, -1);
        for (const auto& [name, contents] : old)
            QVERIFY2(folder.read("out/" + name) == contents, name.c_str());

        QCOMPARE(folder.run(again).status, 0);
        QVERIFY(folder.read("out/a.posepress.json") != old.at("a.posepress.json"));
    }

    void aNewerPackSaysSo() {
        const ProgramFolder folder;
        folder.json("compress " SAMPLES_DIR "/tentacle.glb -o a.ppk --codec raw");
        std::string pack = folder.read("a.ppk");
        ++pack[4];
        folder.write("a.ppk", pack);
        VERIFY_CONTAINS(folder.said("inspect a.ppk"),
                        "1 error: a.ppk: cannot read the pack: it was written by a newer version");
    }

    void buildRefusesWhatItCannotDo() {
        const ProgramFolder folder;
        fs::copy(SAMPLES_DIR, folder / "");
        folder.json("compress tentacle.glb -o a.ppk --codec raw --save-settings a.json");
        VERIFY_CONTAINS(folder.said("build knight.json -o b.ppk"),
                        "1 error: knight.json: not a Posepress settings file");
        VERIFY_CONTAINS(folder.said("build a.json -o b.ppk --depfile tentacle.glb"),
                        "1 error: tentacle.glb: is an input");
        folder.json("build a.json -o b.ppk");
        QVERIFY(folder.read("b.ppk") == folder.read("a.ppk"));
    }
};

QTEST_GUILESS_MAIN(ExportSafetyTest)
#include "export_safety_test.moc"

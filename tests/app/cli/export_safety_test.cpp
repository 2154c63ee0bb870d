#include "codec/io/clips/clip_project.h"
#include "tests/app/cli/program_folder.h"
#include "tests/codec/io/arm_bvh.h"
#include "tests/support/needs.h"

#include <csignal>
#include <fcntl.h>
#include <linux/capability.h>
#include <map>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <QStandardPaths>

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
        VERIFY_CONTAINS(full.errors, ": cannot be written: File too large");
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
        // What the killed run had staged is gone.
        for (const auto& [name, contents] : contentsOf(folder / "out"))
            QVERIFY2(old.contains(name), name.c_str());
    }

    void aPackThatCannotBeWrittenReplacesNoReport() {
        const ProgramFolder folder;
        fs::create_directory(folder / "a.ppk");
        folder.write("a.csv", "old");
        folder.write("a.glb", "old");
        VERIFY_CONTAINS(folder.said("compress " SAMPLES_DIR "/tentacle.glb -o a.ppk --report a.csv --preview a.glb"),
                        "1 error: a.ppk: cannot be written: it is a folder");
        QCOMPARE(folder.read("a.csv") + folder.read("a.glb"), "oldold");
    }

    void aSweepSparesAnExportUnderWay() {
        const ProgramFolder folder;
        const fs::path staged = folder.write(".posepress-staged-0", "half");
        const int lock = open((folder / "").c_str(), O_RDONLY | O_CLOEXEC);
        QCOMPARE(flock(lock, LOCK_SH), 0);
        folder.json("compress " SAMPLES_DIR "/tentacle.glb -o a.ppk --codec raw");
        close(lock);
        QVERIFY(fs::exists(staged));
    }

    void aMixOfTwoSpriteExportsIsNoticed() {
        const ProgramFolder folder;
        const QString command = "sprites " SAMPLES_DIR "/windup_tex.png --frame 64x64 --method grid -o ";
        folder.json(command + "old");
        folder.json(command + "new --alpha premultiplied");
        QCOMPARE(folder.run("inspect old/sprites.ppk").errors, "");
        // In the order in which an export replaces them, so these are the states that a kill can leave.
        for (const std::string name : {"sprites.sha256", "atlas-0.png", "sprites.json"}) {
            folder.write("old/" + name, folder.read("new/" + name));
            VERIFY_CONTAINS(folder.run("inspect old/sprites.ppk").errors, "is a mix of exports");
        }
        folder.write("old/sprites.ppk", folder.read("new/sprites.ppk"));
        QCOMPARE(folder.run("inspect old/sprites.ppk").errors, "");
    }

    void aDepfileWorksOrSaysWhyNot_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("suitsNinja");
        QTest::newRow("both") << "a b:c#d$e[f](g)~!" << true;
        QTest::newRow("make") << "a;b|c\td'e\"f&g*h" << false;
    }

    void aDepfileWorksOrSaysWhyNot() {
        QFETCH(QString, name);
        QFETCH(bool, suitsNinja);
        if (QStandardPaths::findExecutable("make").isEmpty() || QStandardPaths::findExecutable("ninja").isEmpty())
            SKIP_FOR_LACK_OF("tools", "It needs make and ninja");
        const ProgramFolder folder;
        const fs::path source = folder.write(name.toStdString() + "/arm.bvh", armBvh);
        folder.write("s.json", clipSettingsText({{source}, {SetUnit{0.01}}}, folder / "s.json"));
        const std::string pack = folder / "s.ppk";
        const std::string command = POSEPRESS_PROGRAM " build s.json --depfile s.d";
        folder.write("Makefile", pack + ":\n\t" + command + "\n-include s.d\n");
        folder.write("build.ninja", "rule r\n command = " + command + "\n depfile = s.d\nbuild " + pack + ": r\n");

        for (const char* tool : {"make", "ninja"}) {
            const auto builds = [&] { return folder.said({}, tool).find("Wrote ") != std::string::npos; };
            fs::remove(pack);
            fs::last_write_time(source, fs::file_time_type::clock::now() - std::chrono::hours(1));
            QVERIFY(builds());
            QCOMPARE(builds(), tool == std::string("ninja") && !suitsNinja);
            fs::last_write_time(source, fs::file_time_type::clock::now() + std::chrono::hours(1));
            QVERIFY(builds());
        }
        QCOMPARE(folder.run("build s.json --depfile s.d").errors.find("Ninja may build") == std::string::npos,
                 suitsNinja);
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

#include "codec/clip/resample.h"
#include "codec/io/clips/clip_project.h"
#include "codec/io/gltf/glb_writer.h"
#include "tests/app/cli/program_folder.h"
#include "tests/support/generated_clips.h"
#include "tests/support/seen_reference.h"

using namespace posepress;
using namespace posepress::testing;

namespace {

/// Four bones along x, a metre apart. "b1" turns by 60 degrees, which moves a point by its distance from that joint.
/// "b3" has no skin, and flies far away.
Asset hingedBar() {
    const auto bend = [](double seconds) { return turn(60 * seconds); };
    const auto fly = [](double seconds) { return TrackValue{1, static_cast<float>(5 * seconds), 0}; };
    Asset asset = animated(chain({0, 1, 1, 1}), {baked({Channel::Rotation, 1}, 31, 30, bend),
                                                 baked({Channel::Translation, 3}, 31, 30, fly)});
    for (const float metres : {-0.5F, 1.5F, 2.25F}) {
        const std::size_t bone = asset.mesh.joints.size();
        asset.mesh.joints.push_back({bone, runtime::toMatrix({{}, {-static_cast<float>(bone), 0, 0}})});
        for (const Vec3 corner : {Vec3{metres, 0, 0}, Vec3{metres, 0, 0.1F}, Vec3{metres, 0.001F, 0}}) {
            asset.mesh.indices.push_back(static_cast<std::uint32_t>(asset.mesh.vertices.size()));
            asset.mesh.vertices.push_back({corner, {0, 1, 0}, {static_cast<std::uint16_t>(bone)}, {1}});
        }
    }
    return asset;
}

} // namespace

class ProfilesCliTest : public QObject {
    Q_OBJECT

    void writeSource(const Asset& asset) const {
        const Clip clip = resample(asset.rig, asset.clips.front());
        folder_->write("source.glb", asText(toGlb(asset.rig, {&clip, 1}, asset.mesh)));
    }
    void writeSettings(const std::string& profiles, const std::string& more = {}) const {
        folder_->write("hero.posepress.json", R"({"posepress_settings": 2, "sources": [{"path": "source.glb"}], )" +
                                                  more + R"("profiles": [)" + profiles + "]}");
    }
    [[nodiscard]] std::string build(const QString& flags) const {
        return folder_->said("build hero.posepress.json " + flags);
    }
    [[nodiscard]] QJsonValue built(const QString& flags) const {
        return folder_->json("build hero.posepress.json " + flags)["profiles"];
    }
    /// What the ordinary way makes of the source.
    [[nodiscard]] std::string madeBy(const QString& command, const std::string& file) const {
        std::ignore = folder_->json(command + " source.glb -o " + file.c_str());
        return folder_->read(file);
    }
    [[nodiscard]] QStringList files() const { return QDir(*folder_ / "").entryList(QDir::Files, QDir::Name); }

    std::unique_ptr<ProgramFolder> folder_;

private slots:
    void init() {
        folder_ = std::make_unique<ProgramFolder>();
        writeSource(withSkin(swayingFigure(8, 60), 6, 0.1F));
    }

    void aProfileGivesTheBytesOfItsFlags() {
        writeSettings(R"({"name": "far", "tolerance_mm": 4, "fps": 15, "drop_bones": ["b7"], "outputs":
                          {"pack": true, "glb": true, "character": true, "preview": true, "html": true, "csv": "a.csv"}},
                         {"name": "small", "budget_bytes": 2500})");
        QCOMPARE(built("--all-profiles").toArray().size(), 2);
        QCOMPARE(files(),
                 QStringList({"a.csv", "hero-far-character.glb", "hero-far-decoded.glb", "hero-far-report.html",
                              "hero-far.glb", "hero-far.ppk", "hero-small.ppk", "hero.posepress.json", "source.glb"}));
        const QString far = " --fps 15 --drop-bone b7";
        QVERIFY(folder_->read("hero-far.ppk") == madeBy("compress --tolerance-mm 4 --preview p.glb" + far, "a.ppk"));
        QVERIFY(folder_->read("hero-far-decoded.glb") == folder_->read("p.glb"));
        QVERIFY(folder_->read("hero-far.glb") == madeBy("optimize --tolerance-mm 4" + far, "a.glb"));
        QVERIFY(folder_->read("hero-far-character.glb") == madeBy("optimize --no-animation" + far, "a.glb"));
        QVERIFY(folder_->read("hero-small.ppk") == madeBy("compress --budget-bytes 2500", "a.ppk"));
    }

    void onlyWhatIsAskedForIsWritten() {
        writeSettings(R"({"name": "PC", "tolerance_mm": 1}, {"name": "mobile"}, {"name": "far"})");
        QVERIFY(build("").starts_with("0 "));
        QCOMPARE(files(), QStringList({"hero.posepress.json", "hero.ppk", "source.glb"}));
        QVERIFY(folder_->read("hero.ppk") == madeBy("compress", "a.ppk"));

        VERIFY_CONTAINS(build("--profile far --profile pc --profile far --depfile a.d"), "2 files for 2 profiles");
        QVERIFY(!files().contains("hero-mobile.ppk"));
        const std::string rule = folder_->read("a.d");
        VERIFY_CONTAINS(rule, (*folder_ / "hero-PC.ppk").string() + " " + (*folder_ / "hero-far.ppk").string() + ":");
        VERIFY_CONTAINS(rule, "source.glb");
        VERIFY_CONTAINS(rule, "hero.posepress.json");

        QVERIFY(build("--profile PC -o other.ppk").starts_with("0 "));
        QVERIFY(folder_->read("other.ppk") == folder_->read("hero-PC.ppk"));
        QVERIFY(build("--all-profiles -o other.ppk").starts_with("2 "));
        VERIFY_CONTAINS(build("--profile tv"), "there is no profile 'tv'; it has 'PC', 'mobile' and 'far'");
    }

    void aToleranceStaysUnlessItsBudgetLoosensIt() {
        writeSettings(R"({"name": "roomy", "tolerance_mm": 1, "budget_bytes": 900000},
                         {"name": "tight", "tolerance_mm": 0.01, "budget_bytes": 1500})",
                      R"("compression": {"codec": "quantized"}, )");
        const QJsonValue profiles = built("--all-profiles");
        QCOMPARE(profiles[0]["compression"]["codec"], "adaptive");
        QCOMPARE(profiles[0]["compression"]["tolerance_mm"], 1);
        QVERIFY(profiles[1]["compression"]["tolerance_mm"].toDouble() > 0.01);
        QVERIFY(folder_->read("hero-tight.ppk").size() <= 1500);
        VERIFY_CONTAINS(build("--profile tight"),
                        "warning: profile 'tight': its budget loosens the tolerance from 0.01");
    }

    void theErrorHasWhatALowerRateLoses() {
        writeSettings(R"({"name": "full"}, {"name": "slow", "fps": 5})", R"("compression": {"measure": "shell"}, )");
        const QJsonValue profiles = built("--all-profiles");
        const QJsonValue slow = profiles[1]["outputs"][0];
        QVERIFY(slow["codec_error_mm"].toDouble() <= 0.1 && slow["resampling_error_mm"].toDouble() > 5);
        QVERIFY(std::abs(slow["seen_error_mm"].toDouble() - slow["resampling_error_mm"].toDouble()) < 1);
        const auto rawBytes = [](const QJsonValue& file) {
            return file["ratio"].toDouble() * file["bytes"].toDouble();
        };
        QCOMPARE(rawBytes(slow), rawBytes(profiles[0]["outputs"][0]));
    }

    void theErrorHasWhatDroppedBonesLose_data() {
        QTest::addColumn<QString>("bone");
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("recipe");
        QTest::addColumn<double>("expectedMm");
        QTest::newRow("a hinge") << "b1"
                                 << "pack"
                                 << "" << 500.0;
        QTest::newRow("a hinge, in a GLB") << "b1"
                                           << "glb"
                                           << "" << 500.0;
        QTest::newRow("a hinge, additive") << "b1"
                                           << "pack"
                                           << R"({"step": "additive-to"})" << 500.0;
        QTest::newRow("the root, whose skin goes to the hinge") << "b0"
                                                                << "pack"
                                                                << "" << 1500.0;
        QTest::newRow("a bone that is still") << "b2"
                                              << "pack"
                                              << "" << 0.0;
        QTest::newRow("a bone without skin") << "b3"
                                             << "pack"
                                             << "" << 0.0;
        QTest::newRow("a bone without skin, in a GLB") << "b3"
                                                       << "glb"
                                                       << "" << 0.0;
    }
    void theErrorHasWhatDroppedBonesLose() {
        QFETCH(QString, bone);
        QFETCH(QString, output);
        QFETCH(QString, recipe);
        QFETCH(double, expectedMm);
        writeSource(hingedBar());
        writeSettings(
            QString(R"({"name": "a", "drop_bones": ["%1"], "outputs": {"%2": true}})").arg(bone, output).toStdString(),
            R"("recipe": [)" + recipe.toStdString() + "], ");
        const QJsonValue file = built("--profile a")[0]["outputs"][0];
        for (const char* key : {"seen_error_mm", "dropping_error_mm"})
            QVERIFY2(std::abs(file[key].toDouble(-1) - expectedMm) < 0.11,
                     qPrintable(file[key].toVariant().toString()));
        QCOMPARE(build("--profile a").find("dropping 1 bone loses") != std::string::npos, expectedMm > 0);
    }

    void aRefusalWritesNothing_data() {
        QTest::addColumn<QString>("profile");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* profile, const char* message) { QTest::newRow(profile) << profile << message; };
        row(R"("name": "b", "budget_bytes": 10)", "profile 'b': the pack does not fit into 10 bytes; the smallest");
        row(R"("name": "b", "drop_bones": ["tail"])", "no bone named 'tail'");
        row(R"("name": "b", "outputs": {"pack": "./hero-a.ppk"})", "and the output 'pack' of profile 'b' would both");
        row(R"("name": "b", "outputs": {"glb": "source.glb"})", "source.glb: is an input");
        row(R"("name": "b", "outputs": {"pack": "notes.txt"})", "must end in .ppk, unlike notes.txt");
        row(R"("name": "b", "outputs": {"pack": "nowhere/b.ppk"})", "there is no folder");
        row(R"("name": "b", "outputs": {"pack": false})", "needs at least one output");
        row(R"("name": "b", "outputs": {"pack": 1})", "'profiles[1].outputs.pack' must be true, false or");
        row(R"("name": "b", "outputs": {"fbx": true})", "fbx");
        row(R"("name": "b", "budget_bytes": 9000, "outputs": {"glb": true})", "a budget is for a pack");
        row(R"("name": "b", "tolerance_mm": 0)", "'profiles[1].tolerance_mm' must be");
        row(R"("name": "A")", "there is already a profile 'a'");
        row(R"("name": "x/../../b")", "its name cannot hold");
        row(R"("name": "..\\b")", "its name cannot hold");
        row(R"("name": "")", "a profile needs a name");
        row(R"("fps": 30)", "'profiles[1].name' must be given");
    }
    void aRefusalWritesNothing() {
        QFETCH(QString, profile);
        QFETCH(QString, message);
        writeSettings(R"({"name": "a"}, {)" + profile.toStdString() + "}");
        const std::string said = build("--all-profiles --depfile a.d");
        VERIFY_CONTAINS(said, message.toStdString());
        QVERIFY(said.starts_with("1 "));
        QCOMPARE(files(), QStringList({"hero.posepress.json", "source.glb"}));
    }

    void profilesAreSavedInTheirOrder() {
        writeSettings(R"({"name": "zu weit", "tolerance_mm": 4, "budget_bytes": 9000, "fps": 15, "drop_bones": ["b7"],
                          "outputs": {"pack": "game/far.ppk", "csv": true}}, {"name": "a"})");
        const ClipProject project = readClipSettings(*folder_ / "hero.posepress.json");
        QCOMPARE(project.profiles.front().name, "zu weit");
        folder_->write("other/b.json", " ");
        const auto file = folder_->write("other/b.json", clipSettingsText(project, *folder_ / "other/b.json"));
        VERIFY_CONTAINS(folder_->read("other/b.json"), R"("pack": "../game/far.ppk")");
        QVERIFY(readClipSettings(file).profiles == project.profiles);
    }
};

QTEST_GUILESS_MAIN(ProfilesCliTest)
#include "profiles_cli_test.moc"

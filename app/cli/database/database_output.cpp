#include "app/cli/database/database_output.h"

#include "app/cli/common/clip_heading.h"
#include "app/cli/common/console.h"
#include "app/cli/common/json_or_null.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace posepress::cli {
namespace {

using namespace database;

Json valueOrNull(const RootMeanSquare& errors) {
    return errors.isEmpty() ? Json() : Json(errors.value());
}

std::string cellOf(const RootMeanSquare& errors) {
    return errors.isEmpty() ? "-" : withDecimals(errors.value(), 2);
}

const std::string& worstBoneOf(const MotionSource& source, const Errors& errors) {
    return source.rigOf(0).bones[errors.worstBone].name;
}

Json errorsJson(const MotionSource& source, const Errors& errors) {
    return {{"rms_error_mm", errors.rmsMm.value()},
            {"max_error_mm", errors.worstMm},
            {"worst",
             {{"motion", source.nameOf(errors.worstMotion)},
              {"bone", worstBoneOf(source, errors)},
              {"frame", errors.worstFrame}}},
            {"planted_rms_error_mm", valueOrNull(errors.plantedMm)},
            {"skin_rms_error_mm", valueOrNull(errors.skinMm)}};
}

ClipHeading headingOf(const DatabaseOutcome& outcome, std::size_t index) {
    const runtime::Motion& motion = outcome.result.loaded.motions()[index];
    return {outcome.source.nameOf(index), motion.frameCount(), motion.framesPerSecond(), motion.durationSeconds()};
}

Json comparisonJson(const DatabaseOutcome& outcome) {
    constexpr const char* methodNames[] = {"database", "adaptive", "subsampling"};
    constexpr const char* settingNames[] = {"rms_mm", "tolerance_mm", "every_nth_frame"};
    Json points = Json::array();
    for (const MethodPoint& point : outcome.points) {
        const auto method = static_cast<std::size_t>(point.method);
        points.push_back(
            {{"method", methodNames[method]}, {settingNames[method], point.setting}, {"bytes", point.bytes}});
        points.back().update(errorsJson(outcome.source, point.errors));
    }
    return {{"verdict", describeWinner(outcome.points.front(), outcome.points)}, {"points", points}};
}

void printJson(const DatabaseOutcome& outcome) {
    const CompressedDatabase& result = outcome.result;
    const ByteShares& bytes = result.bytes;
    Json json{{"output", outcome.output.string()},
              {"bytes", bytes.total()},
              {"bytes_by_part",
               {{"bases", bytes.bases},
                {"coefficients", bytes.coefficients},
                {"contacts", bytes.contacts},
                {"residuals", bytes.residuals},
                {"other", bytes.other}}},
              {"channel_bytes", result.channelBytes},
              {"ratio", result.ratio()},
              {"bytes_per_second", result.bytesPerSecond()},
              {"frame_count", result.frameCount},
              {"duration_seconds", result.durationSeconds},
              {"settings",
               {{"rms_mm", result.used.rmsMm},
                {"max_mm", jsonOrNull(result.used.maxMm)},
                {"window_frames", *result.used.windowFrames},
                {"threshold_mm", *result.used.thresholdMm},
                {"clusters", *result.used.clusterCount},
                {"contact_bones", *result.used.contactBones},
                {"plant_speed_m_per_s", *result.used.plantSpeedMetresPerSecond},
                {"wobble_seconds", result.used.wobbleSeconds}}},
              {"meets_max", result.meetsBound()}};
    json.update(errorsJson(outcome.source, result.errors));
    for (std::uint32_t index = 0; index < result.motionErrors.size(); ++index) {
        Json motion = errorsJson(outcome.source, result.motionErrors[index]);
        motion["bytes"] = result.loaded.database().motionSizeBytes(index);
        json["motions"].push_back(headingOf(outcome, index).json(motion));
    }
    if (!outcome.points.empty())
        json["comparison"] = comparisonJson(outcome);
    json["warnings"] = std::vector(outcome.warnings.begin(), outcome.warnings.end());
    print(json);
}

void printMotions(const DatabaseOutcome& outcome) {
    Table table =
        ClipHeading::table({{"Bytes"}, {"RMS mm"}, {"Planted mm"}, {"Worst mm"}, {"At frame"}, {"Bone", Align::Left}});
    for (std::uint32_t index = 0; index < outcome.result.motionErrors.size(); ++index) {
        const Errors& errors = outcome.result.motionErrors[index];
        table.addRow(headingOf(outcome, index)
                         .row({std::to_string(outcome.result.loaded.database().motionSizeBytes(index)),
                               cellOf(errors.rmsMm), cellOf(errors.plantedMm), withDecimals(errors.worstMm, 1),
                               std::to_string(errors.worstFrame), worstBoneOf(outcome.source, errors)}));
    }
    table.print();
}

void printComparison(std::span<const MethodPoint> points) {
    Table table({{"Method", Align::Left},
                 {"Setting", Align::Left},
                 {"Bytes"},
                 {"RMS mm"},
                 {"Worst mm"},
                 {"Planted mm"},
                 {"Skin RMS mm"}});
    for (const MethodPoint& point : points) {
        const std::string number = shortNumber(point.setting, 3);
        const std::string setting = point.method == Method::Subsampling
                                        ? "1 frame in " + number
                                        : number + (point.method == Method::Adaptive ? " mm tolerance" : " mm RMS");
        table.addRow({std::string(titleOf(point.method)), setting, std::to_string(point.bytes),
                      cellOf(point.errors.rmsMm), withDecimals(point.errors.worstMm, 1), cellOf(point.errors.plantedMm),
                      cellOf(point.errors.skinMm)});
    }
    std::cout << '\n';
    table.print();
    std::cout << describeWinner(points.front(), points) << '\n';
}

std::string describeBound(const CompressedDatabase& result) {
    const std::optional<double> boundMm = result.used.boundMm();
    return boundMm ? (result.meetsBound() ? "within " : "above ") + shortNumber(*boundMm) + " mm" : "no bound";
}

void printSummary(const DatabaseOutcome& outcome) {
    const CompressedDatabase& result = outcome.result;
    const ByteShares& bytes = result.bytes;
    const Errors& errors = result.errors;
    std::vector<std::string> contacts;
    std::ranges::transform(*result.used.contactBones, std::back_inserter(contacts), inQuotes);
    std::cout << "\nWrote " << outcome.output.string() << ": " << counted(result.motionErrors.size(), "motion") << ", "
              << counted(bytes.total(), "byte") << ", " << withDecimals(result.ratio(), 1)
              << ":1 against float channels, " << withDecimals(result.bytesPerSecond(), 0) << " bytes a second"
              << "\nBytes:    bases " << bytes.bases << ", coefficients " << bytes.coefficients << ", contacts "
              << bytes.contacts << ", residuals " << bytes.residuals << ", other " << bytes.other
              << "\nError:    " << cellOf(errors.rmsMm) << " mm RMS"
              << (errors.skinMm.isEmpty() ? "" : ", on the skin " + cellOf(errors.skinMm) + " mm") << "; worst "
              << withDecimals(errors.worstMm, 1) << " mm (" << describeBound(result) << "), at "
              << inQuotes(worstBoneOf(outcome.source, errors)) << " in frame " << errors.worstFrame << " of "
              << inQuotes(outcome.source.nameOf(errors.worstMotion))
              << "\nContacts: " << (contacts.empty() ? "none" : listed(contacts))
              << (errors.plantedMm.isEmpty() ? "" : ", " + cellOf(errors.plantedMm) + " mm RMS while planted")
              << "\nSettings: windows of up to " << *result.used.windowFrames << " frames, a threshold of "
              << shortNumber(*result.used.thresholdMm, 3) << " mm, " << counted(result.clusters.size(), "cluster")
              << '\n';
}

} // namespace

void printDatabase(const DatabaseOutcome& outcome, OutputFormat format) {
    if (format == OutputFormat::Json) {
        printJson(outcome);
        return;
    }
    printMotions(outcome);
    printSummary(outcome);
    if (!outcome.points.empty())
        printComparison(outcome.points);
}

} // namespace posepress::cli

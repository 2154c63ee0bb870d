#include "codec/database/database_writer.h"

#include "codec/skeletal/skeleton_writer.h"

#include <algorithm>
#include <bit>

namespace posepress::database {

using namespace runtime::format::motion;

namespace {

using runtime::format::EntryKind;

template <std::size_t ColumnCount>
using Table = std::vector<std::array<std::size_t, ColumnCount>>;

/// Gives the bytes that it takes.
template <std::size_t ColumnCount>
std::size_t writeTable(const Table<ColumnCount>& rows, ByteWriter& out) {
    const std::size_t start = out.size();
    std::array<std::uint8_t, ColumnCount> widths = {};
    // Rows that take no room are refused.
    widths[0] = 1;
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < ColumnCount; ++column)
            widths[column] = std::max(widths[column], static_cast<std::uint8_t>(std::bit_width(row[column])));
    }
    out.write(static_cast<std::uint32_t>(rows.size()));
    out.write(widths);
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < ColumnCount; ++column)
            out.writeBits(static_cast<std::uint32_t>(row[column]), widths[column]);
    }
    return out.size() - start;
}

std::size_t zigzagOf(std::int32_t value) {
    return 2 * std::size_t{magnitudeOf(value)} - (value < 0 ? 1 : 0);
}

Symbols symbolsOf(const CodedPlant& plant) {
    Symbols symbols = plant.edges;
    symbols.insert(symbols.end(), plant.path.begin(), plant.path.end());
    return symbols;
}

} // namespace

DatabaseWriter::DatabaseWriter(const Anatomy& anatomy, const Bases& bases, const CodedWindows& windows,
                               const Steps& steps, std::span<const CodedMotion> motions)
    : anatomy_(anatomy), bases_(bases), windows_(windows), steps_(steps) {
    SymbolCounts counts;
    for (const Symbols& window : windows.symbols)
        counts.add(window);
    for (const CodedMotion& motion : motions) {
        for (const CodedPlant& plant : motion.plants)
            counts.add(symbolsOf(plant));
    }
    probabilities_ = counts.probabilities();
}

std::vector<std::uint8_t> DatabaseWriter::motionBytes(const CodedMotion& motion, ByteShares* shares) const {
    ByteWriter windowData;
    Table<WindowColumnCount> windows;
    for (std::size_t window = 0; window < motion.windows.size(); ++window) {
        windowData.writeBytes(writeSymbols(windows_.symbols[motion.firstWindow + window], probabilities_));
        windows.push_back({motion.windows[window].last, windowData.size()});
    }
    ByteWriter plantData;
    Table<PlantColumnCount> plants;
    for (const CodedPlant& plant : motion.plants) {
        plantData.writeBytes(writeSymbols(symbolsOf(plant), probabilities_));
        plants.push_back({plant.leg, plant.frames.first, plant.frames.last - plant.frames.first, plantData.size()});
    }
    Table<ResidualColumnCount> residuals;
    for (const auto& [frame, widthLevel, channel, values] : motion.residuals)
        residuals.push_back(
            {frame, widthLevel, channel, zigzagOf(values[0]), zigzagOf(values[1]), zigzagOf(values[2])});

    ByteShares unwanted;
    ByteShares& added = shares ? *shares : unwanted;
    ByteWriter out;
    out.write(motion.header);
    added.coefficients += writeTable(windows, out) + windowData.size();
    added.contacts += writeTable(plants, out) + plantData.size();
    added.residuals += writeTable(residuals, out);
    out.writeBytes(windowData.bytes());
    out.writeBytes(plantData.bytes());
    return std::move(out).take();
}

std::vector<std::uint8_t> DatabaseWriter::sharedBytes(ByteShares& shares) const {
    const auto& axisCounts = bases_.axisCounts;
    ByteWriter out;
    out.write(DatabaseHeader{databaseVersion,
                             static_cast<std::uint16_t>(anatomy_.bodies.size()),
                             static_cast<std::uint16_t>(anatomy_.legs.size()),
                             static_cast<std::uint16_t>(bases_.clusterEnds.size()),
                             {axisCounts[0], axisCounts[1], axisCounts[2], axisCounts[3]},
                             windows_.step,
                             steps_.placeMetres,
                             steps_.residualMetres,
                             steps_.plantMetres});
    for (const Body& body : anatomy_.bodies)
        out.write(body);
    for (const Leg& leg : anatomy_.legs)
        out.write(leg);
    out.write(probabilities_);

    const std::size_t basesStart = out.size();
    for (const std::uint32_t end : bases_.clusterEnds)
        out.write(end);
    ByteWriter data;
    for (const PackedVector& vector : bases_.vectors) {
        data.writeBytes(vector.bytes);
        out.write(static_cast<std::uint32_t>(data.size()));
    }
    for (const PackedVector& vector : bases_.vectors)
        out.write(vector.scale);
    out.writeBytes(windows_.spreads);
    out.writeBytes(data.bytes());
    shares.bases = out.size() - basesStart;
    return std::move(out).take();
}

std::vector<std::uint8_t> DatabaseWriter::pack(std::span<const CodedMotion> motions, ByteShares* shares) const {
    SkeletonWriter skeleton;
    // No two are the same, so each keeps its index.
    for (const Rig& restPose : anatomy_.restPoses)
        skeleton.addRestPose(restPose);
    ByteShares counted;
    std::vector<PackEntry> entries{skeleton.entry(anatomy_.rig), {EntryKind::MotionDatabase, {}, sharedBytes(counted)}};
    for (const CodedMotion& motion : motions)
        entries.push_back({EntryKind::Motion, motion.name, motionBytes(motion, &counted)});
    std::vector<std::uint8_t> bytes = assemblePack(entries);
    counted.other = bytes.size() - counted.total();
    if (shares)
        *shares = counted;
    return bytes;
}

} // namespace posepress::database

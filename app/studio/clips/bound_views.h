#pragma once

/// Keeps the plain widgets filled from a document and its results, and passes the user's choices back.
namespace posepress {

class ClipDocument;
class Comparison;
class ComparisonTable;

void bindComparisonTable(ComparisonTable& table, ClipDocument& document, const Comparison& comparison);

} // namespace posepress

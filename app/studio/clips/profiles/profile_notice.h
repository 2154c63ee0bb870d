#pragma once

class QWidget;

namespace posepress {

class ClipDocument;

/// The banner that says which profile the views show, with the way back.
[[nodiscard]] QWidget* makeProfileNotice(ClipDocument& document);

} // namespace posepress

#pragma once

#include <QWidget>

namespace posepress {

class ClipDocument;
class Comparison;
class Notice;

/// The banners about a document: import warnings, a guessed unit, a missed tolerance and a clip that cannot be encoded.
class DocumentNotices : public QWidget {
    Q_OBJECT

public:
    DocumentNotices(const ClipDocument& document, const Comparison& comparison, QWidget* parent = nullptr);

signals:
    void unitChangeRequested();

private:
    void showSourceNotices();
    void showShortfalls();

    const ClipDocument& document_;
    const Comparison& comparison_;
    Notice* failure_;
    Notice* importWarnings_;
    Notice* guessedUnit_;
    Notice* shortfall_;
    Notice* exportShortfalls_;
};

} // namespace posepress

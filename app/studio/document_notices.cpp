#include "app/studio/document_notices.h"

#include "app/document/clip_document.h"
#include "app/document/comparison.h"
#include "app/studio/qt_strings.h"
#include "widgets/notice.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace posepress {

DocumentNotices::DocumentNotices(const ClipDocument& document, const Comparison& comparison, QWidget* parent)
    : QWidget(parent), document_(document), comparison_(comparison) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    const auto addNotice = [layout](const char* name, Notice::Severity severity) {
        auto* notice = new Notice(severity);
        notice->setObjectName(name);
        layout->addWidget(notice);
        return notice;
    };
    failure_ = addNotice("encodeFailure", Notice::Severity::Error);
    importWarnings_ = addNotice("importWarnings", Notice::Severity::Warning);
    shortfall_ = addNotice("shortfall", Notice::Severity::Warning);
    exportShortfalls_ = addNotice("exportShortfalls", Notice::Severity::Warning);
    guessedUnit_ = addNotice("guessedUnit", Notice::Severity::Info);

    connect(guessedUnit_->addRemedy(tr("Change Unit")), &QPushButton::clicked, this,
            &DocumentNotices::unitChangeRequested);
    connect(&document, &ClipDocument::opened, this, [this] {
        for (Notice* notice : findChildren<Notice*>())
            notice->clear();
    });
    connect(&document, &ClipDocument::changed, this, &DocumentNotices::showSourceNotices);
    connect(&document, &ClipDocument::exported, this, [this](const ExportReport& report) {
        QStringList messages;
        for (const std::string& shortfall : report.shortfalls)
            messages.append(fileNameOf(report.packFile) + ": " + toQString(shortfall));
        exportShortfalls_->setMessages(messages);
    });
    connect(&comparison, &Comparison::failed, this,
            [this](const QString& message) { failure_->setMessages({message}); });
    connect(&comparison, &Comparison::clipChanged, this, &DocumentNotices::showShortfalls);
    connect(&comparison, &Comparison::resultChanged, this, &DocumentNotices::showShortfalls);
}

void DocumentNotices::showSourceNotices() {
    QStringList warnings;
    QStringList guesses;
    for (const Asset& asset : document_.library()->assets()) {
        // The folder says nothing here, and would crowd out the rest.
        const QString name = fileNameOf(asset.file);
        for (const std::string& warning : asset.warnings)
            warnings.append(toQString(warning).replace(toQString(asset.file), name));
        if (asset.unitOrigin == UnitOrigin::Guessed) {
            guesses.append(tr("%1 states no unit. Going by the skeleton's size, one unit is taken to be %2 cm.")
                               .arg(name, QString::number(asset.metresPerUnit * 100)));
        }
    }
    importWarnings_->setMessages(warnings);
    guessedUnit_->setMessages(guesses);
}

void DocumentNotices::showShortfalls() {
    QStringList messages;
    bool hasEveryResult = true;
    for (const CodecInfo& info : codecs()) {
        const CodecResult* result = comparison_.result(info.codec).get();
        hasEveryResult = hasEveryResult && result;
        if (result && result->compressed.figures.shortfall) {
            const std::string text =
                describe(comparison_.sampled()->asset().rig, *result->compressed.figures.shortfall);
            messages.append(toQString(info.title) + ": " + toQString(text));
        }
    }
    shortfall_->setMessages(messages);
    if (hasEveryResult)
        failure_->clear();
}

} // namespace posepress

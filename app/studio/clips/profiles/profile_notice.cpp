#include "app/studio/clips/profiles/profile_notice.h"

#include "app/document/clips/clip_document.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/notice.h"
#include "widgets/text.h"

#include <QPushButton>

namespace posepress {

QWidget* makeProfileNotice(ClipDocument& document) {
    auto* notice = new Notice(Notice::Severity::Info);
    notice->setObjectName("shownProfile");
    QPushButton* back = notice->addRemedy(Notice::tr("Back to the Project"));
    back->setObjectName("leaveProfile");
    QObject::connect(back, &QPushButton::clicked, &document, &ClipDocument::leaveProfile);
    QObject::connect(&document, &Document::changed, notice, [&document, notice] {
        const std::optional<ClipDocument::ShownProfile>& shown = document.shownProfile();
        if (!shown)
            return notice->clear();
        QString text = Notice::tr("Showing the profile “%1”.").arg(toQString(shown->name));
        const std::optional<double> lostMm = shown->built->figures().value_or(ProfileFigures()).droppingErrorMm;
        if (lostMm)
            text += ' ' +
                    Notice::tr("Original lacks its dropped bones too, so errors here leave out the %1 that those lose.")
                        .arg(formatMm(*lostMm));
        notice->setMessages({text});
    });
    return notice;
}

} // namespace posepress

#include "ui/document/preferences.h"

#include "core/base/errors.h"
#include "core/io/settings_json.h"
#include "ui/document/document.h"

#include <QJsonDocument>
#include <QScreen>
#include <QSettings>
#include <QSplitter>

namespace swarmseg {

void restorePreferences(QWidget& window, Document& document)
{
    const QSettings saved;
    if (!window.restoreGeometry(saved.value("geometry").toByteArray())) {
        window.resize((window.screen()->availableSize() - QSize(10, 50)).boundedTo({1560, 960}));
    }
    for (QSplitter* splitter : window.findChildren<QSplitter*>()) {
        splitter->restoreState(saved.value("splitters/" + splitter->objectName()).toByteArray());
    }
    try {
        document.setSettings(
            settingsFromJson(QJsonDocument::fromJson(saved.value("settings").toByteArray()).object()));
    } catch (const InvalidSetting&) {
        document.setSettings({});
    }
}

void savePreferences(const QWidget& window, const Document& document)
{
    QSettings saved;
    saved.setValue("geometry", window.saveGeometry());
    for (const QSplitter* splitter : window.findChildren<QSplitter*>()) {
        if (splitter->isVisible()) { // One that was never laid out has no sizes worth keeping.
            saved.setValue("splitters/" + splitter->objectName(), splitter->saveState());
        }
    }
    const Settings now = document.withoutRegions();
    const Settings kept{.algorithm = now.algorithm,
                        .k = now.k,
                        .features = {now.features.colorSpace, now.features.positionWeight},
                        .mostK = now.mostK};
    saved.setValue("settings", QString(QJsonDocument(toJson(kept)).toJson(QJsonDocument::Compact)));
}

} // namespace swarmseg

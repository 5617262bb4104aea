#include "ui/document/preferences.h"

#include "core/engine/base/errors.h"
#include "core/formats/classes/settings_json.h"
#include "ui/document/document.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QWidget>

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
    document.change({}, [&](Project& project) {
        try {
            project.settings = {
                settingsFromJson(QJsonDocument::fromJson(saved.value("settings").toByteArray()).object())
                    .searchOrOrigin()};
            // Version 0.1 stored its default weight as if it had been chosen.
            auto& weight = project.settings.find<Clusters>()->features.positionWeight;
            if (!saved.contains("format") && weight == FeatureSpace::usualPositionWeight) {
                weight.reset();
            }
        } catch (const InvalidSetting&) {
            project.settings = {};
        }
    });
}

void savePreferences(const QWidget& window, const Document& document)
{
    QSettings saved;
    saved.setValue("format", 2);
    saved.setValue("geometry", window.saveGeometry());
    for (const QSplitter* splitter : window.findChildren<QSplitter*>()) {
        if (splitter->isVisible()) { // One that was never laid out has no sizes worth keeping.
            saved.setValue("splitters/" + splitter->objectName(), splitter->saveState());
        }
    }
    const Clusters now = document.project().movedOnTo({}).settings.searchOrOrigin();
    const Clusters kept{
        .algorithm = now.algorithm,
        .k = now.k,
        .features = {now.features.colorSpace, now.features.positionWeight, false, now.features.kind},
        .maxK = now.maxK};
    saved.setValue("settings", QString(QJsonDocument(toJson(Settings{kept})).toJson(QJsonDocument::Compact)));
}

QStringList recentFiles()
{
    return QSettings().value("recent").toStringList();
}

void addRecentFile(const QString& file)
{
    if (!file.isEmpty()) {
        QStringList recent = recentFiles();
        recent.prepend(QFileInfo(file).absoluteFilePath());
        recent.removeDuplicates();
        QSettings().setValue("recent", recent.mid(0, 10));
    }
}

} // namespace swarmseg

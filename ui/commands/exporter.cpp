#include "ui/commands/exporter.h"

#include "core/formats/files/output_file.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QImage>

namespace swarmseg {

void Exporter::toFile(const QString& title, const std::string& name, const QStringList& filters,
                      const Write& write)
{
    askToSave(window_, title, toQString(name), filters,
              [this, write](const QString& file) { start(file, write); });
}

void Exporter::toFolder(const QString& title, const Write& write)
{
    askForFolder(window_, title, [this, write](const QString& folder) { start(folder, write); });
}

void Exporter::start(const QString& file, const Write& write)
{
    jobs_.add([this, file, write](const Job& job) {
        job.post([this, file, notice = write(toPath(file), job)] {
            Q_EMIT done(tr("Exported to %1").arg(file));
            if (!notice.empty()) {
                Q_EMIT noticed(toQString(notice));
            }
        });
    });
}

void Exporter::toClipboard(const QString& text)
{
    QGuiApplication::clipboard()->setText(text);
    Q_EMIT done(tr("Copied: %1").arg(text.section('\n', 0, 0)));
}

void Exporter::textToClipboard(const std::function<QString(const std::stop_token&)>& make)
{
    jobs_.add(
        [this, make](const Job& job) { job.post([this, text = make(job.cancel)] { toClipboard(text); }); });
}

void Exporter::toClipboard(const std::function<QImage(const std::stop_token&)>& draw)
{
    jobs_.add([this, draw](const Job& job) {
        job.post([this, image = draw(job.cancel)] {
            QGuiApplication::clipboard()->setImage(image);
            Q_EMIT done(tr("Copied a picture of %1 × %2 pixels").arg(image.width()).arg(image.height()));
        });
    });
}

} // namespace swarmseg

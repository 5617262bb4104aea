#include "ui/document/recovery.h"

#include "ui/widgets/text.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QStandardPaths>
#include <QUuid>
#include <filesystem>
#include <utility>

namespace swarmseg {
namespace {

QDir recoveryFolder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

} // namespace

Recovery::Recovery(const Document& document)
    : document_(document),
      copy_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + "." + projectExtension)),
      lock_(copy_ + ".lock"),
      soon_(250, [this] { write(); })
{
    connect(&document_, &Document::changed, this, &Recovery::request);
    connect(&document_.runs(), &RunList::busyChanged, this, &Recovery::request);
    connect(&writing_, &Jobs::failed, this, [this](const QString& message) {
        if (!std::exchange(hasFailed_, true)) {
            Q_EMIT failed(tr("Unsaved work would not survive a crash. %1").arg(message));
        }
    });
}

QStringList Recovery::abandonedCopies()
{
    QStringList copies;
    for (const QFileInfo& file :
         recoveryFolder().entryInfoList({QString("*.") + projectExtension}, QDir::Files, QDir::Time)) {
        QLockFile lock(file.filePath() + ".lock");
        lock.setStaleLockTime(0); // Stale only once its process has ended.
        if (lock.tryLock()) {
            copies.append(file.filePath());
        }
    }
    return copies;
}

void Recovery::removeCopy(const Path& copy)
{
    std::error_code ignored; // One that stays is only offered again.
    std::filesystem::remove(copy, ignored);
}

void Recovery::end()
{
    document_.disconnect(this);
    document_.runs().disconnect(this);
    discard();
    removeCopy(document_.origin().copy);
}

void Recovery::discard()
{
    pending_ = false;
    writing_.wait();
    if (std::exchange(hasCopy_, false)) {
        removeCopy(toPath(copy_));
    }
}

void Recovery::request()
{
    if (document_.hasUnsavedWork()) {
        pending_ = true;
        soon_.request();
    } else {
        discard();
    }
}

void Recovery::write()
{
    if (writing_.busy()) {
        soon_.request();
        return;
    }
    if (!std::exchange(pending_, false)) {
        return;
    }
    recoveryFolder().mkpath(".");
    if (!lock_.isLocked()) {
        lock_.tryLock();
    }
    hasCopy_ = true;
    SavedProject saved = document_.snapshot();
    saved.copyOf = document_.origin().file;
    writing_.add([saved, file = toPath(copy_), recovered = document_.origin().copy](const Job& /*job*/) {
        writeProject(file, saved);
        removeCopy(recovered); // This copy takes its place.
    });
}

} // namespace swarmseg

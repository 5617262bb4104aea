#pragma once

#include "ui/document/document.h"
#include "ui/widgets/deferred.h"

#include <QLockFile>
#include <QObject>
#include <QString>
#include <QStringList>

namespace swarmseg {

/// Keeps a copy of unsaved work on disk, so that it outlives a crash or a kill.
class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(const Document& document);
    /// A copy under way is finished.
    ~Recovery() override { writing_.wait(); }

    /// The copies of programs that no longer run, the newest first.
    static QStringList abandonedCopies();
    /// Does nothing for an empty path.
    static void removeCopy(const Path& copy);
    /// For when the window closes: the user has saved the work, or given it up.
    void end();
    bool busy() const { return pending_ || writing_.busy(); }

Q_SIGNALS:
    void failed(const QString& message);

private:
    void request();
    void discard();
    void write();

    const Document& document_;
    QString copy_;
    QLockFile lock_; ///< Tells other windows that the copy is not abandoned.
    bool pending_ = false;
    bool hasCopy_ = false;
    bool hasFailed_ = false;
    Deferred soon_;
    Jobs writing_;
};

} // namespace swarmseg

#pragma once

#include "ui/document/document.h"
#include "ui/document/recovery.h"

#include <QObject>
#include <QString>
#include <QWidget>
#include <functional>

class QMenu;
class QAction;

namespace swarmseg {

/// Saving the project, the question before work is lost, and getting back work or files that went astray.
class ProjectCommands : public QObject {
    Q_OBJECT

public:
    ProjectCommands(Document& document, QWidget* window);

    QAction* saveAction() const { return save_; }
    void addTo(QMenu& file);
    /// Calls `proceed` at once if nothing is unsaved; else once the user has saved the work or given it up.
    void whenSafe(const std::function<void()>& proceed);
    /// Asks about the work that a program which was killed left behind, if there is any.
    void offerRecovery();

Q_SIGNALS:
    void saved(const QString& file);
    void failed(const QString& message);

private:
    void save(const std::function<void()>& then);
    void saveAs(const std::function<void()>& then);
    bool write(const Path& file);
    void askToRelink(const SavedProject& saved, const Document::Origin& origin, const LinkedFile& link,
                     bool hasChanged);

    Document& document_;
    QWidget* window_;
    QAction* save_;
    QAction* saveAs_;
};

} // namespace swarmseg

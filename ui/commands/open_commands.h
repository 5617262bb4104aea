#pragma once

#include "ui/document/document.h"

#include <QString>

class QAction;
class QMenu;
class QMimeData;

namespace swarmseg {

/// Every way of getting a photo or a project in: the dialog, recent files, samples, pasting and dropping.
class OpenCommands : public QObject {
    Q_OBJECT

public:
    /// `whenSafe` calls what it is given once nothing would be lost by it.
    using Guard = std::function<void(const std::function<void()>&)>;
    OpenCommands(Document& document, Guard whenSafe, QWidget* window);

    QAction* openAction() const { return open_; }
    QAction* pasteAction() const { return paste_; }
    void addTo(QMenu& menu);

    void open(const QString& file);
    /// Puts it first among the recent files.
    static void remember(const QString& file);

protected:
    bool eventFilter(QObject* window, QEvent* event) override;

private:
    void take(const QMimeData& data);

    void listRecent(QMenu& menu);

    Document& document_;
    Guard whenSafe_;
    QAction* open_;
    QAction* paste_;
};

} // namespace swarmseg

#pragma once

#include <QDialog>
#include <QString>
#include <QUrl>
#include <QWidget>

class QListWidget;
class QTextBrowser;

namespace swarmseg {

/// The pages of the manual, which are compiled into the program.
class ManualWindow : public QDialog {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget* parent);

    /// `link` is as in the manual: "window.md", perhaps with "#heading".
    void showPage(const QUrl& link);

private:
    void findNext(const QString& words);

    QListWidget* contents_;
    QTextBrowser* text_;
    QString page_;
};

} // namespace swarmseg

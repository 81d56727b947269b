import java.awt.GridLayout;
import javax.swing.*;

/** The test app in Swing. */
public class SwingApp {
    public static void main(String[] args) {
        SwingUtilities.invokeLater(SwingApp::build);
    }

    static <T extends AbstractButton> T on(T button, Runnable handler) {
        button.addActionListener(event -> handler.run());
        return button;
    }

    static void build() {
        JFrame window = new JFrame("Fixture");
        JMenu file = new JMenu("File"), recent = new JMenu("Recent");
        file.add(on(new JMenuItem("Open"), () -> {
            JFileChooser chooser = new JFileChooser();
            if (chooser.showOpenDialog(window) == JFileChooser.APPROVE_OPTION) {
                window.setTitle("opened " + chooser.getSelectedFile().getName());
            }
        }));
        recent.add(on(new JMenuItem("Alpha"), () -> window.setTitle("alpha")));
        file.add(recent);
        file.add(on(new JMenuItem("Quit"), () -> System.exit(0)));
        window.setJMenuBar(new JMenuBar());
        window.getJMenuBar().add(file);

        JTextField name = new JTextField();
        JComboBox<String> size = new JComboBox<>(new String[] {"Small", "Large"});
        size.addActionListener(event -> window.setTitle((String) size.getSelectedItem()));
        JButton locked = new JButton("Locked");
        locked.setEnabled(false);
        JPanel form = new JPanel(new GridLayout(10, 2));
        for (JComponent part : new JComponent[] {
            new JLabel("Name"), name, new JLabel("Size"), size, new JCheckBox("Loud"), locked,
            on(new JButton("Greet"), () -> window.setTitle("hello " + name.getText())),
            on(new JButton("Rename"), () -> {
                String text = JOptionPane.showInputDialog(window, "New name", "Rename", JOptionPane.PLAIN_MESSAGE);
                if (text != null) window.setTitle("renamed " + text);
            }),
            on(new JButton("Raise"), () -> Integer.parseInt(name.getText())),
            on(new JButton("Freeze"), () -> { while (true) java.util.concurrent.locks.LockSupport.park(); }),
        }) form.add(part);

        String[][] rows = new String[2000][];
        for (int n = 0; n < rows.length; n++) rows[n] = new String[] {"Item " + n, "Shelf " + n, "In stock"};
        JTable table = new JTable(rows, new String[] {"Item", "Shelf", "Status"});
        table.getSelectionModel().addListSelectionListener(event -> window.setTitle("row " + table.getSelectedRow()));

        JTabbedPane tabs = new JTabbedPane();
        tabs.add("Form", form);
        tabs.add("Stock", new JScrollPane(table));
        window.add(tabs);
        window.setSize(520, 460);
        window.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        window.setVisible(true);
    }
}

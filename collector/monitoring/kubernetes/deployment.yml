# A service under Systally, with no change to its own image. Replace both images with yours; the first
# is `docker build -f collector/monitoring/Dockerfile --target agent .`
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: shop
  template:
    metadata:
      labels:
        app.kubernetes.io/name: shop
        systally: enabled
    spec:
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
      initContainers:
        - name: systally
          image: registry.example.com/systally-agent:1
          command: [cp, /systally.jar, /systally/systally.jar]
          volumeMounts:
            - {name: systally, mountPath: /systally}
      containers:
        - name: shop
          image: registry.example.com/shop:1
          env:
            - name: JAVA_TOOL_OPTIONS
              value: -javaagent:/systally/systally.jar
            # The default, 127.0.0.1, cannot be scraped from another pod.
            - name: SYSTALLY_HOST
              value: 0.0.0.0
            - name: SYSTALLY_BATCH
              value: logs
            # A folder inside the volume: the agent wants one that only its user can write, and the
            # root of an emptyDir is open to all.
            - name: SYSTALLY_SPOOL_DIR
              value: /var/spool/systally/held
          ports:
            - {name: http, containerPort: 8080}
            - {name: systally, containerPort: 17970}
          volumeMounts:
            - {name: systally, mountPath: /systally, readOnly: true}
            - {name: spool, mountPath: /var/spool/systally}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: systally
          emptyDir: {}
        # Outlives a killed container, whose successor recovers the held lines. It does not outlive the pod.
        - name: spool
          emptyDir: {}
        # The JVM takes `attach` and `detach` on a socket in /tmp, which readOnlyRootFilesystem would forbid.
        - name: tmp
          emptyDir: {}
